"""Linked threads laid out for reading: highlighted comments, mention cards and counts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from baikelink.jobs.comments import Entity
from baikelink.jobs.sheets.comment_tables import LinkedComment
from indexer.tables.table import cell_text
from xref.results import Mention

# A page holds this much. The counts and the downloads always cover everything.
_SHOWN_COMMENTS = 300
_SHOWN_MENTIONS = 1000
_SHADES = 5


@dataclass(frozen=True)
class ShownMention:
    number: int
    mention: Mention
    comment: str

    @property
    def shades(self) -> list[tuple[str, int]]:
        """The characters near the mention, each with its attention from 0 to `_SHADES`."""
        attention = self.mention["attention"]
        weights = attention["characters"]
        heaviest = max(weights, default=0) or 1
        # The root keeps lesser weights visible beside a peak.
        shades = [round(_SHADES * (weight / heaviest) ** 0.5) for weight in weights]
        return list(zip(self.comment[attention["start"] :], shades, strict=False))


@dataclass(frozen=True)
class ShownComment:
    """`pieces` are plain text and mentions, in reading order."""

    number: int
    pieces: list[str | ShownMention]
    entities: list[str]


@dataclass
class Highlights:
    """`matching` counts the comments that pass the filter, shown or not."""

    entities: dict[str, Entity]
    counts: Counter[str]
    unlinked: int
    total: int
    matching: int = 0
    comments: list[ShownComment] = field(default_factory=list)
    mentions: list[ShownMention] = field(default_factory=list)

    @classmethod
    def of(cls, linked: list[LinkedComment], only_entity: str = "") -> "Highlights":
        answers = [mention["entities"] for _, answer in linked for mention in answer["mentions"]]
        page = cls(
            entities={key: card for _, answer in linked for key, card in answer["cards"].items()},
            counts=Counter(entity for answer in answers for entity in answer),
            unlinked=answers.count([]),
            total=len(linked),
        )
        for number, (row, answer) in enumerate(linked, 1):
            if not only_entity or only_entity in answer["cards"]:
                page.matching += 1
                if len(page.comments) < _SHOWN_COMMENTS and len(page.mentions) < _SHOWN_MENTIONS:
                    text = cell_text((row.question or {}).get("text"))
                    pieces = list(page._pieces(text, answer["mentions"]))
                    page.comments.append(ShownComment(number, pieces, list(answer["cards"])))
        return page

    def _pieces(self, text: str, mentions: list[Mention]) -> Iterator[str | ShownMention]:
        position = 0
        for mention in sorted(mentions, key=lambda mention: mention["start"]):
            # Spans that a file brings may overlap; the first one is highlighted.
            if mention["start"] >= position and len(self.mentions) < _SHOWN_MENTIONS:
                self.mentions.append(ShownMention(len(self.mentions) + 1, mention, text))
                yield from (text[position : mention["start"]], self.mentions[-1])
                position = mention["end"]
        yield text[position:]
