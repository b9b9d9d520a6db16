import json
from contextlib import nullcontext
from types import SimpleNamespace

from indexer.dumps.field_map import parse_field_map
from indexer.dumps.recognition import dumps_in
from indexer.files import BadRow, InputFile, refuse
from indexer.problems import InputError


def read(content, side="baike", field_map="", on_bad_row=refuse, name="the upload"):
    """The articles in a dump given as text, bytes or a path."""
    file = InputFile(content.encode() if isinstance(content, str) else content, None, name)
    listener = SimpleNamespace(bad_row=on_bad_row, going_on=nullcontext)
    articles = []
    for dump in dumps_in([file], side, parse_field_map(field_map), None, listener):
        for row in dump.rows:
            try:
                articles += dump.convert(row.content)
            except InputError as error:
                on_bad_row(BadRow(row.file, row.line, str(error)))
    return articles


def json_lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
