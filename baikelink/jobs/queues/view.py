"""What a reviewer is shown of one item."""

from typing import NamedTuple

from baikelink.home.linkers import Linkers
from baikelink.jobs.corrections.titles import standing
from baikelink.jobs.queues.queue import Item
from baikelink.jobs.titles import link_title, with_context
from clal.results import BY_CONTEXT, LinkResult
from indexer.store.correction import Correction

_CANDIDATES = 10


class View(NamedTuple):
    """`plain` answers the title alone, and `result` the title in this row's `sense`."""

    plain: LinkResult
    result: LinkResult
    sense: str
    decided: Correction | None

    @property
    def is_for_the_row(self) -> bool:
        """Whether a decision should leave the title's other rows alone."""
        if self.decided:
            return self.decided.kind == "row"
        return not self.sense and BY_CONTEXT in self.result["notices"]


def view_of(linkers: Linkers, item: Item, sense: str) -> View:
    """Without a `sense`, the one that was decided is shown."""
    plain = link_title(linkers, item.title, limit=_CANDIDATES, direction=item.direction)
    decided = standing(linkers, item.shown(sense))
    if decided and decided.kind == "row":
        own = _sense_of(decided, plain) if plain["senses"] else ""
        if sense in ("", own):
            return View(plain, linkers.articles.link_as(decided, _CANDIDATES), own, decided)
    result = link_title(linkers, sense, direction=item.direction) if sense else plain
    if item.told and not sense:
        result = link_title(linkers, with_context(item.title, *item.told), direction=item.direction)
        if result["resolved_title"] != plain["resolved_title"] and item.direction == "en-zh":
            sense = result["resolved_title"]
    return View(plain, result, sense, decided)


def _sense_of(decided: Correction, plain: LinkResult) -> str:
    if not decided.from_chinese:
        return decided.english
    names = (
        f"{each.title}（{label}）" for each in decided.targets for label in (each.sense, each.id)
    )
    return next((name for name in names if name in plain["senses"]), "")
