"""The entities that an article and the comments around a comment name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import NamedTuple

import rjieba

from indexer.text import fold, name_key
from xref.knowledge.base import Entity, KnowledgeBase
from xref.knowledge.kinds import BRANDS, PEOPLE, WORKS, Group, is_particular
from xref.knowledge.spelling import model_name, short_key
from xref.results import CONTEXT_COMMENTS
from xref.threads import Span

# A comment's neighbours are linked first, and they look this far in turn.
WINDOW = CONTEXT_COMMENTS // 2

MODEL_NUMBER = re.compile(
    r"(?<![a-z\d])[a-z]{0,8}\d{1,4}(?:[a-z]{1,7}\d?)?"
    r"(?: ?(?:pro|max|plus|ultra|mini))*\+?(?![a-z\d])"
    r"|(?<![a-z\d])[a-z]{2,10}(?![a-z\d])"
)
_EMOTICON = re.compile(r"\[[^\[\]]{1,8}\]")
_QUOTED = re.compile(r"《[^《》]{1,40}》|#[^#]{1,40}#")
_PROPER_TAGS = ("nr", "nt", "nz")
_MOST_SENSES = 3
_MOST_HINTS = 6
_MOST_ENTITIES = 20
_ASKED = 20_000


class Hit(NamedTuple):
    """A name in a text with its likeliest senses. One that is not `clear` may be a plain word."""

    start: int
    end: int
    entities: list[Entity]
    clear: bool


class Uses(NamedTuple):
    """Where a passage holds some text: the first places, and how often in all and inside names."""

    first: list[Span]
    total: int
    in_names: int


class Passage:
    """An article or a comment, with its words and the names in it."""

    def __init__(self, text: str, base: KnowledgeBase, article: "Passage | None" = None) -> None:
        self.text = folded = fold(text)
        self.tokens: list[tuple[str, str]] = rjieba.tag(folded)
        self.breaks, self.tags = {0}, list[str]()
        for word, tag in self.tokens:
            self.tags += [tag] * len(word)
            self.breaks.add(len(self.tags))
        self.emoticons = {i for m in _EMOTICON.finditer(folded) for i in range(*m.span())}
        self.quoted = {i for m in _QUOTED.finditer(folded) for i in range(*m.span())}
        self.weights = base.weigh(word for word, tag in self.tokens if tag != "x")
        self._base, self._article = base, article or self
        # Every comment under an article asks it the same things, and it may be long.
        self.holds = folded.__contains__ if article else lru_cache(_ASKED)(folded.__contains__)
        self.own_aliases = {
            (start, end): rows
            for start, end, rows in base.user_aliases.find(folded)
            if end > start + 1 or self.is_whole(start, end)
        }
        found = {(start, end): rows for start, end, rows in base.names.find(folded)}
        self.hits = [
            self._hit(*at, rows) for at, rows in sorted((found | self.own_aliases).items())
        ]
        self.spans: dict[int, list[Span]] = defaultdict(list)
        named = {}
        for hit in self.hits:
            for entity in hit.entities if hit.clear else ():
                self.spans[entity.row].append((hit.start, hit.end))
                named[entity.row] = entity
        kept = set(sorted(named, key=lambda row: -len(self.spans[row]))[:_MOST_ENTITIES])
        self.entities = [entity for row, entity in named.items() if row in kept]

    @cached_property
    def model_numbers(self) -> dict[Span, list[int]]:
        """Latin words and numbers, such as 11u, with the rows whose names end so."""
        found = (m for m in MODEL_NUMBER.finditer(self.text) if m.start() not in self.emoticons)
        return {
            match.span(): rows
            for match in found
            if (rows := self._base.ending_with(short_key(name_key(match[0])), _MOST_HINTS))
        }

    @cached_property
    def hints(self) -> dict[int, float]:
        """How surely a model number points at each row. Bare numbers say too little."""
        hints: dict[int, float] = {}
        for (start, end), rows in self.model_numbers.items():
            if not (self.text[start:end].isdigit() and end - start < 3):
                for rank, row in enumerate(rows):
                    hints[row] = max(hints.get(row, 0), 1 / (len(rows) + rank))
        return dict(sorted(hints.items(), key=lambda hint: -hint[1])[:_MOST_ENTITIES])

    @cached_property
    def models(self) -> dict[str, float]:
        """The models that the text spells out, without their editions: 13, k40."""
        said = (model_name(match[0]) for match in MODEL_NUMBER.finditer(self.text))
        return {model.line[-1:] + model.number: 1.0 for model in said if model.number}

    @cached_property
    def families(self) -> dict[str, float]:
        """How surely the text speaks of each product line."""
        families = {self._base.at(row).family: sure for row, sure in reversed(self.hints.items())}
        return families | {entity.family: 1.0 for entity in self.entities}

    @cached_property
    def pairs(self) -> set[str]:
        return {self.text[i : i + 2] for i in range(len(self.text) - 1)}

    @cached_property
    def brands_or_nouns(self) -> set[Span]:
        """Names of companies and products that are also common nouns, such as 小米."""
        return {
            (start, end)
            for start, end, entities, _ in self.hits
            if any(entity.group in BRANDS for entity in entities)
            and [tag for _, tag in rjieba.tag(self.text[start:end])] == ["n"]
        }

    def is_whole(self, start: int, end: int) -> bool:
        return start in self.breaks and end in self.breaks

    @cached_property
    def uses(self) -> Callable[[str], Uses]:
        return lru_cache(_ASKED)(self._uses)

    def _uses(self, text: str) -> Uses:
        first = [match.span() for match in islice(re.finditer(re.escape(text), self.text), 8)]
        in_names = sum(count for name, count in self._written_names.items() if text in name)
        return Uses(first, self.text.count(text) if first else 0, in_names)

    @cached_property
    def _written_names(self) -> Counter[str]:
        return Counter(self.text[a:b] for e in self.entities for a, b in self.spans[e.row])

    def _hit(self, start: int, end: int, rows: list[int]) -> Hit:
        name = self.text[start:end]
        senses = self._base.entities(rows)
        if len(senses) > 1:
            senses.sort(key=lambda entity: -self._support(entity, name))
        kind = senses[0].group
        if (start, end) in self.own_aliases or self.text[start - 1 : end + 1] == f"《{name}》":
            clear = True
        elif len(name) == 1 or start in self.emoticons or name.isdigit():
            clear = False
        elif "·" in senses[0].title and name_key(name) not in senses[0].names:
            is_sure = len(rows) <= _MOST_SENSES or self._support(senses[0], name) >= 2
            clear = is_sure and (len(name) > 2 or self.tags[start].startswith("nr"))
        elif self._may_be_plain(start, end, senses[0]):
            clear = kind in WORKS and (start in self.quoted or self._article.holds(f"《{name}》"))
        else:
            clear = len(name) > 2 or self.is_whole(start, end) or start in self.quoted
        return Hit(start, end, senses[:_MOST_SENSES], clear)

    def _may_be_plain(self, start: int, end: int, entity: Entity) -> bool:
        """Baike has an entry for nearly every word, and a song for many a phrase."""
        name, tag = self.text[start:end], self.tags[start]
        if name.isascii():
            return entity.group in PEOPLE and len(name) < 4 and name != entity.name
        if entity.group in WORKS:
            return rjieba.has_word(name) or (len(name) < 4 and not tag.startswith("n"))
        is_common = not tag.startswith(_PROPER_TAGS) and name == entity.name
        return rjieba.has_word(name) and (
            entity.group is Group.OTHER or (is_common and not is_particular(entity.lead))
        )

    def _support(self, entity: Entity, name: str) -> float:
        """Orders namesakes by what their entries share with this text and the article."""
        shared = sum(self.holds(other) or self._article.holds(other) for other in entity.related)
        similar = similarity(entity.weights, self.weights)
        borne = (entity.name == name) + (name in entity.names)
        return shared + similar + (entity.group is not Group.OTHER) + borne / 3


class Scene:
    """One comment, under its article and among its neighbours."""

    def __init__(self, article: Passage, comments: Sequence[Passage], index: int) -> None:
        self.article, self.comment, self.index = article, comments[index], index
        around = range(max(index - WINDOW, 0), min(index + WINDOW + 1, len(comments)))
        nearest = sorted(around, key=lambda other: abs(other - index))[1:]
        self.neighbours = [comments[other] for other in nearest]
        self.nearby_counts = Counter(e.row for other in self.neighbours for e in other.entities)
        named = {entity.row: entity for other in self.neighbours for entity in other.entities}
        self.nearby = [named[row] for row, _ in self.nearby_counts.most_common(_MOST_ENTITIES)]

    @cached_property
    def nearby_hints(self) -> dict[int, float]:
        return _total([other.hints for other in self.neighbours])

    @cached_property
    def nearby_families(self) -> dict[str, float]:
        return _total([other.families for other in self.neighbours])

    @cached_property
    def nearby_models(self) -> dict[str, float]:
        return _total([other.models for other in self.neighbours])

    def share(self, count: float) -> float:
        return count / (len(self.neighbours) + 1)

    def echoes(self, text: str) -> int:
        """How many neighbours hold this text."""
        return sum(text in other.text for other in self.neighbours)


def read_scenes(article: Passage, comments: Sequence[str], base: KnowledgeBase) -> list[Scene]:
    passages = [Passage(comment, base, article) for comment in comments]
    return [Scene(article, passages, index) for index in range(len(passages))]


def similarity(first: dict[str, float], second: dict[str, float]) -> float:
    return sum(weight * second[word] for word, weight in first.items() if word in second)


def _total(weighted: list[dict]) -> dict:
    total: dict = {}
    for weights in weighted:
        for key, weight in weights.items():
            total[key] = total.get(key, 0) + weight
    return total
