"""Which entry a correction means: when it is made, in another home, and after an import."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from baikelink.home import starter
from baikelink.jobs.corrections.references import entry_id, link_target
from indexer.article import Article
from indexer.problems import InputError
from indexer.sameness import may_be_same, resemblance
from indexer.store import Store
from indexer.store.baike import BaikeCollection
from indexer.store.correction import OWN, Correction, Target, own_entry
from indexer.text import well_formed
from indexer.text.names import LONGEST_NAME
from xref.results import TYPES

Resolve = Callable[[BaikeCollection, str], str]

# How much of their openings two records share: any about one subject, and two copies of one text.
_ALIKE, _SAME_TEXT = 0.15, 0.5


def resolver_for(kind: str) -> Resolve:
    return entry_id if kind in ("alias", "mention") else link_target


def target_for(
    store: Store, reference: str, resolve: Resolve, described: Sequence[Target] = ()
) -> Target:
    """The entry may be yet to come. `described` are the entries as another home exported them."""
    if reference.startswith(OWN) and resolve is entry_id:
        return _tracked(reference)
    if given := next((each for each in described if each.id == reference and each.title), None):
        return _found_again(store, replace(given, row=0), resolve)
    baike = store.baike
    if row := baike.row_of(resolve(baike, reference)):
        entry = baike.at([row])[row]
        is_written = reference in entry.other_ids or (
            store.corrections.is_sample and reference != entry.id
        )
        return Target.of(row, entry, reference * is_written)
    sample = starter.entry(reference)
    return _found_again(store, Target.of(0, sample), resolve) if sample else Target(reference)


def stored_target(store: Store, reference: str, resolve: Resolve) -> Target:
    """Raises InputError unless the entry is here."""
    target = target_for(store, well_formed(reference), resolve)
    if not (target.row or (resolve is entry_id and target.id.startswith(OWN))):
        raise InputError("unknown_entry", reference=reference[:100])
    return target


def missing(store: Store, correction: Correction) -> list[Target]:
    """Its entries that have gone, or have not come yet."""
    stored = store.corrections.entry
    return [each for each in correction.targets if not (own_entry(each.id) or stored(each))]


def settle(store: Store, *, by_id_alone: bool = True) -> list[Target]:
    """Gives corrections the entries that an import has brought. Returns those still missing."""
    waiting = []
    with store.database.transaction():
        for number, old in store.corrections.history():
            resolve = resolver_for(old.kind)
            targets = [
                each
                if each.row and store.corrections.entry(each)
                else _found_again(store, each, resolve, by_id_alone)
                for each in old.targets
            ]
            new = replace(old, targets=tuple({each.id: each for each in targets}.values()))
            if new != old:
                store.corrections.rewrite(number, new)
            if (unfound := [t for t in targets if not t.row]) and store.corrections.standing(
                new
            ) == new:
                waiting += unfound
    return waiting


def _tracked(identifier: str) -> Target:
    entry = own_entry(identifier)
    if (
        not (entry and entry.type in TYPES and entry.title.strip())
        or len(entry.title) > LONGEST_NAME
    ):
        raise InputError("bad_tracked_name", types=TYPES, limit=LONGEST_NAME)
    return Target(identifier)


def _found_again(
    store: Store, target: Target, resolve: Resolve, by_id_alone: bool = True
) -> Target:
    """In the starter, an entry is as a rule only looked for by its id."""
    baike, row = store.baike, None
    if target.id.startswith(OWN):
        return target
    if reference := target.written or (not target.title and target.id):
        with suppress(InputError):
            row = baike.row_of(resolve(baike, reference))
    described = target.as_article if target.title else starter.entry(target.id)
    if described and not row:
        row = _same_entry(baike, described, by_id_alone and store.corrections.is_sample)
    if row:
        return Target.of(row, baike.at([row])[row], target.written * store.corrections.is_sample)
    return Target.of(0, described, target.written) if described else target


def _same_entry(baike: BaikeCollection, old: Article, by_id_alone: bool) -> int | None:
    """Ids differ between crawls, and a shared title alone may be a namesake's."""

    def is_same(entry: Article, least: float) -> bool:
        if old.lemma_id and entry.lemma_id:
            return old.lemma_id == entry.lemma_id
        is_told_by_sense = bool(old.sense and entry.sense) and may_be_same(old, entry)
        is_sample = bool(starter.entry(old.id) or starter.entry(entry.id))
        if is_told_by_sense or not (is_sample or may_be_same(old, entry)):
            return is_told_by_sense
        return resemblance(old, entry) >= (_ALIKE if is_sample else least)

    if row := baike.row_of(old.id):
        holder = baike.at([row])[row]
        is_bare = not (old.lead and holder.lead) and may_be_same(old, holder)
        if is_bare or (may_be_same(old, holder) and is_same(holder, _ALIKE)):
            return row
    if by_id_alone:
        return None
    others = baike.at([*baike.with_lemma(old.lemma_id), *baike.titled(old.title)]).items()
    same = {row: entry for row, entry in others if is_same(entry, _SAME_TEXT)}
    by_sense = [row for row, entry in same.items() if entry.sense and may_be_same(old, entry)]
    rows = by_sense if old.sense and by_sense else list(same)
    return rows[0] if len(rows) == 1 else None
