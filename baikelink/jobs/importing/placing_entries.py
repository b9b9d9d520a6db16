"""Which stored Baike entry a row is, if any. One lemma is one entry, and keeps its first id."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, count

from baikelink.jobs.importing.packing import PackedRow
from baikelink.jobs.importing.placing import Placer
from indexer.addresses import parse_baike_address
from indexer.article import Article
from indexer.dumps.identity import hashed_id, stable_id
from indexer.files import BadRow
from indexer.messages import Message
from indexer.sameness import may_be_same, merged, resemblance
from indexer.store.collection import unpack
from indexer.twins import are_unlike, contradict, facts_differ, is_another

# Of the text of two namesakes, about this much is the same by chance: 中国, 年出生.
_SAME_TEXT = 0.5

Found = tuple[int, Article]


class EntryPlacer(Placer):
    def _place(self, row: PackedRow) -> None:
        new = unpack(row.article.record)
        holder = self._with_id(new.id)
        if (
            holder
            and holder[1].other_ids
            and (twin := self._store.merges.confirm(new, self._owner))
        ):
            self._met_again(twin)
        elif holder and holder[1].id != new.id and self._updates_a_twin(holder[0], new):
            self._met_again(holder[0])
            self._report.changed += 1
        elif row.is_implied and not (new.url or new.lead):
            self._place_addition(row, new, holder)
        elif found := self._same(row, new, holder):
            self._merge(row, *found, new)
        elif holder and self._was_met(holder[0]) and not row.is_implied:
            self._repeat(row, differs=True, is_lost=True)
        else:
            self._add_apart(row, new, holder)

    def _updates_a_twin(self, number: int, new: Article) -> bool:
        return self._store.merges.update(number, new, self._owner)

    def _met_again(self, number: int) -> None:
        """One file may hold several twins of one entry."""
        if number < len(self._met):
            self._met[number] = 1
        self._report.read += 1

    def _same(self, row: PackedRow, new: Article, holder: Found | None) -> Found | None:
        if row.is_implied and not (new.url or new.sense):
            return self._by_text(new)
        is_namesake = _has_turned if new.url else contradict
        if holder and _is_hash(row, new) and is_namesake(holder[1], new):
            return self._by_text(new)
        if holder and _may_replace(holder[1], new):
            return holder
        others = self._collection.at(self._collection.named(row.clue or row.article.names[0]))
        if new.lemma_id and others:
            return next(iter(others.items()))
        same = (
            (number, old)
            for number, old in others.items()
            if _may_replace(old, new)
            and not self._was_met(number)
            and (
                _same_page(old, new) or (holder and (old.sense, old.lead) == (new.sense, new.lead))
            )
        )
        # An earlier import of this file found its id taken, and gave the entry one of these.
        apart = (self._with_id(each) for each in (stable_id(new), hashed_id(new)) if holder)
        return next(chain(same, (old for old in apart if old and _may_replace(old[1], new))), None)

    def _by_text(self, new: Article) -> Found | None:
        """Namesakes that only their text tells apart keep their ids in whatever order they come."""
        family = []
        for identifier in _numbered(new.id):
            if not (found := self._with_id(identifier)):
                break
            if found[1].lead == new.lead:
                return found
            if not (self._was_met(found[0]) or contradict(found[1], new)):
                family.append((resemblance(found[1], new) if found[1].lead else _SAME_TEXT, found))
        share, best = max(family, key=lambda pair: pair[0], default=(0, None))
        return best if share >= _SAME_TEXT else None

    def _place_addition(self, row: PackedRow, new: Article, holder: Found | None) -> None:
        """A row without id, URL or text adds to the one entry that its title and sense name."""
        titled = self._collection.at(self._collection.titled(new.title)).items()
        named = [
            (number, old)
            for number, old in titled
            if old.title == new.title
            and (not new.sense or old.sense == new.sense)
            and (new.id == old.id or not facts_differ(old, new))
        ]
        unmet = [found for found in named if not self._was_met(found[0])]
        holding = [found for found in named if _adds_nothing(found[1], new)]
        if found := next(chain((each for each in holding if each in unmet), holding), None):
            self._merge(row, *found, new)
        elif len(named) == 1 and (unmet or new.sense or not holder):
            self._merge(row, *named[0], new)
        elif unmet:
            reason = Message("addition_to_namesakes", title=new.title)
            self._report.bad_row(BadRow(row.file, row.line, reason))
        else:
            self._add_apart(row, new, holder)

    def _merge(self, row: PackedRow, number: int, old: Article, new: Article) -> None:
        is_twin = not row.is_implied and new.id != old.id
        if new.disambiguation and not old.disambiguation:
            self._report.skipped += 1
            return
        if self._was_met(number):
            if not is_twin:
                self._repeat(row, differs=not _adds_nothing(old, new))
                return
            both = replace(merged(new, old), other_ids=old.other_ids)
            both.aliases = list(dict.fromkeys([*old.aliases, *new.aliases]))
        else:
            both = merged(old, replace(new, id=old.id))
            if both.title != old.title:
                self._tell("renamed", Message("old_to_new", old=old.title, new=both.title))
            elif old.lead and both.lead != old.lead:
                self._tell("text_replaced", f"{old.title} ({old.id})")
        if is_twin and not self._with_id(new.id):
            both.other_ids = [*old.other_ids, new.id]
            self._tell(
                "stored_already", Message("same_entry", given=new.id, id=old.id, title=old.title)
            )
        self._update(number, old, new if is_twin else replace(new, id=old.id), both)

    def _add_apart(self, row: PackedRow, new: Article, holder: Found | None) -> None:
        if holder:
            ids = chain(
                [stable_id(new)], _numbered(new.id if _is_hash(row, new) else hashed_id(new))
            )
            given, new.id = new.id, next(each for each in ids if not self._with_id(each))
            if not _is_hash(row, new):
                example = Message(
                    "id_taken", title=new.title, id=new.id, given=given, holder=holder[1].title
                )
                self._tell("added_under_other_ids", example)
            elif not self._was_met(holder[0]):
                self._tell("added_beside_namesakes", new.title)
        self._add([self._collection.pack(new)])

    def _with_id(self, identifier: str) -> Found | None:
        number = self._collection.row_of(identifier)
        return (number, self._collection.at([number])[number]) if number else None


def _may_replace(old: Article, new: Article) -> bool:
    return may_be_same(old, new) and not is_another(old, new)


def _adds_nothing(old: Article, new: Article) -> bool:
    return merged(old, replace(new, id=old.id)) == old


def _is_hash(row: PackedRow, new: Article) -> bool:
    return row.is_implied and not new.lemma_id


def _numbered(identifier: str) -> Iterator[str]:
    return chain([identifier], (f"{identifier}-{number}" for number in count(2)))


def _same_page(old: Article, new: Article) -> bool:
    pages = [parse_baike_address(entry.url) or entry.url for entry in (old, new)]
    return bool(new.url) and pages[0] == pages[1] and not _has_turned(old, new)


def _has_turned(old: Article, new: Article) -> bool:
    """A title's own address shows whichever sense is the best known at the time."""
    address = parse_baike_address(new.url)
    if not address or address.old_path or address.lemma_id or (old.sense and new.sense):
        return False
    return are_unlike(old, new)
