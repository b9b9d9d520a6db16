"""Linked comments as tables: one row for each comment, and mentions counted by entity."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from baikelink.jobs.sheets.comments import CommentRow
from indexer.tables.table import all_columns, with_added
from xref.results import EntityCard, Mention, ThreadResult

_ADDED = ("mentions", "entities", "entity_ids", "english_titles", "error")
_COUNTS = (
    *("entity_id", "entity", "sense", "english_title", "mentions", "comments", "threads"),
    *("written_as", "url", "english_url"),
)
_SPELLINGS = 10


class LinkedRow(NamedTuple):
    """A comment's cells and mentions, with a card for each entity that they are linked to."""

    thread: object
    cells: Mapping[str, Any]
    mentions: Sequence[Mention]
    cards: Mapping[str, EntityCard]
    error: str = ""

    def entities(self) -> list[EntityCard]:
        linked = (entity for mention in self.mentions for entity in mention["entities"])
        return [self.cards[entity] for entity in dict.fromkeys(linked)]

    def entity_titles(self, mention: Mention) -> str:
        return "、".join(self.cards[entity]["title"] for entity in mention["entities"]) or "NIL"


def comment_rows(columns: Sequence[str], rows: Iterable[LinkedRow]) -> Iterator[list[Any]]:
    """The header, then each row's own cells and what it mentions."""
    yield with_added(columns, _ADDED)
    for row in rows:
        cards = row.entities()
        lists = (
            [f"{mention['text']} → {row.entity_titles(mention)}" for mention in row.mentions],
            [card["title"] for card in cards],
            [card["id"] for card in cards],
            [card["english"]["title"] for card in cards if card["english"]],
        )
        yield [*map(row.cells.get, columns), *map(" | ".join, lists), row.error]


def count_rows(rows: Iterable[LinkedRow]) -> list[list[Any]]:
    """The header, then each entity, most mentioned first. A thread's rows must be adjacent."""
    cards: dict[str, EntityCard] = {}
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    comments: Counter[str] = Counter()
    threads: Counter[str] = Counter()
    last_thread: dict[str, object] = {}
    for row in rows:
        for mention in row.mentions:
            for entity in mention["entities"]:
                spellings[entity][mention["text"]] += 1
        for card in row.entities():
            entity = card["id"]
            cards[entity] = card
            comments[entity] += 1
            threads[entity] += last_thread.get(entity) != row.thread
            last_thread[entity] = row.thread
    table: list[list[Any]] = [list(_COUNTS)]
    for entity in sorted(cards, key=lambda entity: (-spellings[entity].total(), entity)):
        card, written = cards[entity], spellings[entity]
        english: Mapping[str, Any] = card["english"] or {}
        names = [entity, card["title"], card["sense"], english.get("title", "")]
        counts = [written.total(), comments[entity], threads[entity]]
        common = " | ".join(f"{text} ({count})" for text, count in written.most_common(_SPELLINGS))
        table.append([*names, *counts, common, card["url"], english.get("url", "")])
    return table


def comment_table(
    results: Sequence[ThreadResult], columns: Sequence[str], given: Sequence[CommentRow]
) -> Iterator[list[Any]]:
    """`results` answer the threads of the `given` rows, whose order and cells are kept."""
    first = {thread: order for order, thread in enumerate(dict.fromkeys(r.thread for r in given))}
    grouped = sorted(range(len(given)), key=lambda index: first[given[index].thread])
    rows = zip(grouped, linked_rows(results), strict=True)
    placed = {index: row._replace(cells=given[index].cells) for index, row in rows}
    columns = all_columns(columns, (row.cells for row in given))
    return comment_rows(columns, (placed[index] for index in range(len(given))))


def count_table(results: Sequence[ThreadResult]) -> list[list[Any]]:
    return count_rows(linked_rows(results))


def linked_rows(results: Iterable[ThreadResult]) -> Iterator[LinkedRow]:
    for number, result in enumerate(results):
        for comment in result["comments"]:
            error = comment.get("error", "")
            yield LinkedRow(number, {}, comment["mentions"], result["entities"], error)
