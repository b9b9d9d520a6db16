"""How a user's cell names a Baike entry, and keeping the name until that entry is imported."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal

from baikelink.home import starter
from baikelink.jobs.importing.report import ImportReport
from indexer.addresses import parse_baike_address
from indexer.article import Article
from indexer.messages import Message
from indexer.problems import InputError
from indexer.sameness import resemblance, senses_agree
from indexer.store import Store
from indexer.store.baike import BaikeCollection
from indexer.store.lists import KnownLink
from indexer.text import clean_title, has_chinese

_SPREADSHEET_NUMBER = re.compile(r"\d{1,3}(,\d{3})+(\.0+)?|\d+[.,]0+|\d[.,]\d+[Ee]\+?\d\d?")
_SHOWN = 5
_ALIKE = 0.15


def plain_reference(cell: str) -> str:
    """Undoes what a spreadsheet does to a numeric id: `'123`, `="123"`, `123.0`, `1,234`."""
    text = cell.strip()
    if guarded := re.fullmatch(r"""'(\d+)|="([^"]*)\"""", text):
        return guarded[1] or guarded[2]
    if not (number := _SPREADSHEET_NUMBER.fullmatch(text)):
        return text
    value = Decimal(text.replace(",", "" if number[1] else "."))
    if int(value.as_tuple().exponent) > 0:
        raise InputError("rounded_id", text=text)
    return str(int(value))


def entry_id(baike: BaikeCollection, reference: str) -> str:
    """The id of the entry that an id, URL or title names; if there is none yet, the reference."""
    entries = list(baike.at(baike.referred_to(reference)).values())
    if "://" in reference and not (entries or parse_baike_address(reference)):
        raise InputError("not_a_baike_address", reference=reference)
    # Titles are looked up blind to case and punctuation; the exact one wins.
    entries = [entry for entry in entries if entry.title == clean_title(reference)] or entries
    if len(entries) > 1:
        senses = ", ".join(
            f"{entry.id} ({entry.sense or entry.title})" for entry in entries[:_SHOWN]
        )
        raise InputError("several_entries", reference=reference, senses=senses)
    return entries[0].id if entries else reference


def link_target(baike: BaikeCollection, reference: str) -> str:
    """Like `entry_id`, but the unknown id 1984 is never taken for the title 1984."""
    if "/" in reference or has_chinese(reference):
        return entry_id(baike, reference)
    row = baike.row_of(reference) or next(iter(baike.with_lemma(reference)), None)
    return baike.id_at(row) if row else reference


def note_unknown(baike: BaikeCollection, identifiers: Iterable[str], report: ImportReport) -> None:
    if unknown := [each for each in dict.fromkeys(identifiers) if not baike.referred_to(each)]:
        report.notice(Message("entries_to_come", unknown=unknown))


def settle_references(store: Store, report: ImportReport) -> None:
    """Turns the URLs, titles and starter ids that came before their entries into ids."""
    waiting = []

    def settled(reference: str, resolve: Callable[[BaikeCollection, str], str]) -> str:
        sample = None if store.baike.row_of(reference) else starter.entry(reference)
        if sample is None:
            with suppress(InputError):
                return resolve(store.baike, reference)
        elif entry := _counterpart(store.baike, sample):
            return entry.id
        else:
            waiting.append(sample.title)
        return reference

    for title, references in store.links:
        if (ids := [settled(each, link_target) for each in references]) != references:
            store.links.add([KnownLink(title, list(dict.fromkeys(ids)))])
    for alias, reference in list(store.aliases):
        if (identifier := settled(reference, entry_id)) != reference:
            store.aliases.replace((alias, reference), (alias, identifier))
    if waiting:
        report.notice(Message("starter_choices_wait", waiting=list(dict.fromkeys(waiting))))


def _counterpart(baike: BaikeCollection, sample: Article) -> Article | None:
    """The user's entry for a starter entry's subject. A shared title alone may be a namesake's."""
    titled = baike.at(baike.titled(sample.title)).values()
    agreeing = [e for e in titled if e.sense and sample.sense and senses_agree(e, sample)]
    alike = agreeing or [entry for entry in titled if resemblance(entry, sample) >= _ALIKE]
    return alike[0] if len(alike) == 1 else None
