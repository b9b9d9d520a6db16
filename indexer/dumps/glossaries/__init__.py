"""A translator's term pairs, from a sheet or from TBX."""

from collections.abc import Iterator

from indexer.dumps.glossaries.sheets import concepts_in_sheet
from indexer.dumps.glossaries.tbx import concepts_in_tbx, is_tbx
from indexer.files import BadRow, InputFile, OnBadRow, OnNote
from indexer.limits import LIMITS
from indexer.messages import Message
from indexer.text import clean_title

__all__ = ["is_tbx", "term_pairs"]


def term_pairs(file: InputFile, on_bad_row: OnBadRow, on_note: OnNote) -> Iterator[tuple[str, str]]:
    """English and Chinese, a term's preferred translation first. Half a pair is passed over."""
    halves = 0
    found = concepts_in_tbx(file) if is_tbx(file) else concepts_in_sheet(file, on_bad_row, on_note)
    for name, line, *sides in found:
        english, chinese = (list(filter(None, map(clean_title, terms))) for terms in sides)
        if any(len(term) > LIMITS.title_characters for term in english + chinese):
            on_bad_row(BadRow(name, line, Message("not_a_title_pair")))
        else:
            halves += bool(english) != bool(chinese)
            yield from ((one, other) for one in english for other in chinese)
    if halves:
        on_note(Message("terms_untranslated", file=file.name, count=halves))
