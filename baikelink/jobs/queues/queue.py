"""A queue's items. They never change; what has been decided is read from the corrections."""

from collections.abc import Container, Sequence

from msgspec import Struct, field

from baikelink.home.linkers import Linkers
from baikelink.jobs.corrections.titles import Shown
from baikelink.jobs.sheets.filled import as_text
from baikelink.jobs.sheets.title_tables import LinkedTitle
from clal.results import Direction
from indexer.store.correction import Correction
from indexer.text import clean_title

FORMAT_VERSION = 2
# In the order in which a reviewer's time pays best.
_DOUBTFUL = ("review", "ambiguous", "no_match")


class Item(Struct, frozen=True, omit_defaults=True):
    """The sheet's `rows` that are alike in every cell. Their title is corrected under `key`.

    `told` has its translation, context and type. It `has_twins` if other items have its title.
    """

    title: str
    direction: Direction
    key: str
    place: str
    rows: list[int]
    context: dict[str, str]
    told: list[str] = field(default_factory=list)
    has_twins: bool = False

    def shown(self, sense: str = "") -> Shown:
        return Shown(self.title, self.direction, self.place, as_text(self.context), sense)


class Queue(Struct, frozen=True):
    """The first `doubtful` items wait for a decision. The others are there to be spot-checked.

    `notes` say, in each language, what was assumed about the upload or left out of it.
    """

    id: str
    created: str
    name: str
    column: str | None
    encoding: str | None
    rows: int
    items: list[Item]
    doubtful: int
    notes: list[dict[str, str]]
    format: int = FORMAT_VERSION


def decision(linkers: Linkers, item: Item) -> Correction | None:
    """Quick enough to ask of every item."""
    store = linkers.store
    if own := store.corrections.standing(
        Correction("row", clean_title(item.title), place=item.place)
    ):
        return own
    if item.direction == "en-zh" and not (
        store.links.like(item.title) or store.links.like(item.key)
    ):
        return None
    return linkers.offline_articles.asked(item.title, item.direction).correction


def items_of(
    linkers: Linkers,
    linked: Sequence[LinkedTitle],
    doubted: Container[str] = (),
    changed: Container[int] = (),
) -> tuple[list[Item], int]:
    """With the number of doubtful ones, likeliest first. The matched follow, least sure first.

    Titles that were `doubted` count as doubtful whatever their answer is now, and rows that
    `changed` since an earlier output come first of all.
    """
    alike: dict[tuple[str, str], list[LinkedTitle]] = {}
    for each in linked:
        if each.answer["status"] != "error":
            question = each.row.question
            alike.setdefault((clean_title(question["title"]), question["place"]), []).append(each)
    ranked, twins = [], dict[str, int]()
    for (title, place), rows in alike.items():
        question, answer = rows[0].row.question, rows[0].answer
        key = linkers.offline_articles.asked(question["title"], answer["direction"]).title
        twins[key] = twins.get(key, 0) + 1
        score = max((candidate["score"] for candidate in answer["candidates"]), default=0)
        numbers = [each.row.question["row"] for each in rows]
        is_open = answer["source"] == "ranker"
        if is_open and any(number in changed for number in numbers):
            rank = -1, score
        elif is_open and answer["status"] in _DOUBTFUL:
            rank = _DOUBTFUL.index(answer["status"]), -score
        else:
            rank = (0, -1) if key in doubted else (len(_DOUBTFUL) + (not is_open), score)
        fields = (
            question["title"] or title,
            answer["direction"],
            key,
            place,
            numbers,
            question["context"],
            question["told"] if any(question["told"]) else [],
        )
        ranked.append((rank, fields))
    ranked.sort(key=lambda pair: pair[0])
    items = [Item(*fields, has_twins=twins[fields[2]] > 1) for _, fields in ranked]
    return items, sum(rank[0] < len(_DOUBTFUL) for rank, _ in ranked)
