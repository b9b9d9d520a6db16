"""How a user's cell names a Baike entry, and keeping the name until that entry is imported."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal

from baikelink.importing.report import ImportReport
from indexer.addresses import parse_baike_address
from indexer.errors import InputError
from indexer.store import Store
from indexer.store.collection import BaikeCollection
from indexer.store.lists import KnownLink
from indexer.text import clean_title, has_chinese

_SPREADSHEET_NUMBER = re.compile(r"\d{1,3}(,\d{3})+(\.0+)?|\d+[.,]0+|\d[.,]\d+[Ee]\+?\d\d?")
_SHOWN = 5


def plain_reference(cell: str) -> str:
    """Undoes what a spreadsheet does to a numeric id: `'123`, `="123"`, `123.0`, `1,234`."""
    text = cell.strip()
    if guarded := re.fullmatch(r"""'(\d+)|="([^"]*)\"""", text):
        return guarded[1] or guarded[2]
    if not (number := _SPREADSHEET_NUMBER.fullmatch(text)):
        return text
    value = Decimal(text.replace(",", "" if number[1] else "."))
    if int(value.as_tuple().exponent) > 0:
        raise InputError(
            f"a spreadsheet has rounded the id to {text}; format the column as text and retype it"
        )
    return str(int(value))


def entry_id(baike: BaikeCollection, reference: str) -> str:
    """The id of the entry that an id, URL or title names; if there is none yet, the reference."""
    if "://" in reference and not parse_baike_address(reference) and not baike.row_of(reference):
        raise InputError(f"{reference} is not the address of a Baike entry")
    entries = list(baike.at(baike.referred_to(reference)).values())
    # Titles are looked up blind to case and punctuation; the exact one wins.
    entries = [entry for entry in entries if entry.title == clean_title(reference)] or entries
    if len(entries) > 1:
        senses = ", ".join(
            f"{entry.id} ({entry.sense or entry.title})" for entry in entries[:_SHOWN]
        )
        raise InputError(f"{reference} names several entries; write the id of one: {senses}")
    return entries[0].id if entries else reference


def link_target(baike: BaikeCollection, reference: str) -> str:
    """Like `entry_id`, but the unknown id 1984 is never taken for the title 1984."""
    names_entry = "/" in reference or has_chinese(reference)
    return entry_id(baike, reference) if names_entry else reference


def note_unknown(baike: BaikeCollection, identifiers: Iterable[str], report: ImportReport) -> None:
    if unknown := [each for each in dict.fromkeys(identifiers) if not baike.row_of(each)]:
        more = f" and {len(unknown) - _SHOWN:,} more" if len(unknown) > _SHOWN else ""
        report.notice(
            f"No Baike entry here is {', '.join(unknown[:_SHOWN])}{more}. "
            "These rows are kept, and apply once `baikelink import baike` brings their entries."
        )


def settle_references(store: Store) -> None:
    """Turns the URLs and titles that came before their entries into ids."""
    with store.database.transaction():
        for title, references in store.links:
            with suppress(InputError):
                settled = [link_target(store.baike, each) for each in references]
                if settled != references:
                    store.links.add([KnownLink(title, list(dict.fromkeys(settled)))])
        for alias, reference in list(store.aliases):
            with suppress(InputError):
                if (identifier := entry_id(store.baike, reference)) != reference:
                    store.aliases.replace((alias, reference), (alias, identifier))
