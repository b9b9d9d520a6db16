"""Crawls that keep each entry in a file of its own."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

from indexer.article import Article
from indexer.dumps.crawls import pages, text_files
from indexer.dumps.dump import SAVED_PAGES, Dump, Row
from indexer.files import InputFile
from indexer.problems import InputError


class EntryShape(NamedTuple):
    name: str
    fits: Callable[[InputFile], bool]
    convert: Callable[[InputFile], list[Article]]


_SHAPES = (
    EntryShape(SAVED_PAGES, pages.is_page, pages.convert),
    EntryShape("infobox files", text_files.is_infobox, text_files.infobox_entry),
    EntryShape("labelled text files", text_files.is_labelled, text_files.labelled_entry),
    EntryShape("text files", text_files.is_prose, text_files.prose_entry),
)


def entry_shape(file: InputFile) -> EntryShape | None:
    try:
        return next((shape for shape in _SHAPES if shape.fits(file)), None)
    except InputError:
        return None  # Whoever reads it next says what is wrong.


def entry_dump(shape: EntryShape, files: Iterable[InputFile]) -> Dump:
    # Without the heads that were read, which need not travel to a worker.
    rows = (Row(file.name, 1, replace(file)) for file in files)
    return Dump(shape.name, rows, shape.convert, "baike")
