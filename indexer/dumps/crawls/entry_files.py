"""Crawls that keep each entry in a file of its own, in a folder or an archive."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from indexer.article import Article
from indexer.dumps.crawls import pages, text_files
from indexer.dumps.dump import SAVED_PAGES, Dump, Row
from indexer.files import BadRow, InputFile, OnBadRow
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
    """An archive has the shape of its first file."""
    try:
        first = next(file.members(heads_only=True), file)
        return next((shape for shape in _SHAPES if shape.fits(first)), None)
    except InputError:
        return None  # Whoever reads it next says what is wrong.


def entry_dump(shape: EntryShape, files: Iterable[InputFile], on_bad_row: OnBadRow) -> Dump:
    return Dump(shape.name, _rows(files, on_bad_row), _convert, "baike")


def _rows(files: Iterable[InputFile], on_bad_row: OnBadRow) -> Iterator[Row]:
    for file in files:
        try:
            # Without the heads that were read, which need not travel to a worker.
            yield from (Row(member.name, 1, replace(member)) for member in file.members())
        except InputError as error:
            on_bad_row(BadRow(file.name, 1, error.message))


def _convert(file: InputFile) -> list[Article]:
    """An archive may hold other files among its entries."""
    return next((shape.convert(file) for shape in _SHAPES if shape.fits(file)), [])
