import json

from indexer.dumps.field_map import parse_field_map
from indexer.dumps.recognition import holds_triples, open_dumps
from indexer.dumps.triples import triple_dump
from indexer.files import BadRow, InputFile, refuse
from indexer.problems import InputError


def read(content, side="baike", field_map="", on_bad_row=refuse):
    """The articles in a dump given as text, bytes or a path."""
    file = InputFile(content.encode() if isinstance(content, str) else content)
    if not field_map and holds_triples(file):
        dump = triple_dump([file], None, on_bad_row)
    else:
        [dump] = open_dumps(file, side, parse_field_map(field_map), on_bad_row)
    articles = []
    for row in dump.rows:
        try:
            articles += dump.convert(row.content)
        except InputError as error:
            on_bad_row(BadRow(row.file, row.line, str(error)))
    return articles


def json_lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
