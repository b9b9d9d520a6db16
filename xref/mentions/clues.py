"""The clues from which the tagger finds mentions, character by character."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from xref.context import Scene
from xref.features.mention import TAGS, tag_number
from xref.knowledge.characters import Characters
from xref.knowledge.kinds import PEOPLE, Group
from xref.knowledge.spelling import sound
from xref.knowledge.wording import REFERRING
from xref.threads import Span

# A character is outside a span, or is its only, first, middle or last character.
_PLACES = 5
_CLUE_SIZES = {
    "tag": len(TAGS) + 1,
    "word": _PLACES,
    "name": _PLACES * 2,
    "kind": len(Group) + 1,
    "model_number": _PLACES,
    "referring": _PLACES,
    "enclosed": 3,
    "script": 5,
    "in_a_name": 5,
    "pairs_in_article": 4,
    "pair_before_nearby": 4,
    "pair_after_nearby": 4,
    "article_opens_with": len(Group) + 1,
}
_OFFSETS = np.cumsum([0, 0, *_CLUE_SIZES.values()])
NAMES = tuple(f"{name}:{size}" for name, size in _CLUE_SIZES.items())
CLUE_COUNT = int(_OFFSETS[-1])


def character_clues(scene: Scene, characters: Characters) -> np.ndarray:
    """One row for each character: its number, then a number for each clue."""
    comment, article = scene.comment, scene.article
    text, size = comment.text, len(comment.text)
    breaks = sorted(comment.breaks)
    names, kinds = _places(size, (hit[:2] for hit in comment.hits)), [0] * size
    for start, end, entities, clear in comment.hits:
        kinds[start:end] = [entities[0].group + 1] * (end - start)
        names[start:end] = [place + _PLACES * clear for place in names[start:end]]
    pairs = ["", *(text[i : i + 2] for i in range(size - 1)), ""]
    in_article = [pair in article.pairs for pair in pairs]
    echoes = Counter(pair for other in scene.neighbours for pair in other.pairs & comment.pairs)
    nearby = [min(echoes[pair], 3) for pair in pairs]
    in_names = _name_characters(scene)
    columns = (
        characters.numbers(text),
        list(map(tag_number, comment.tags)),
        _places(size, pairwise(breaks)),
        names,
        kinds,
        _places(size, comment.model_numbers),
        _places(size, (match.span() for match in REFERRING.finditer(text))),
        [1 if i in comment.emoticons else 2 * (i in comment.quoted) for i in range(size)],
        list(map(_script, text)),
        [in_names.get(letter) or in_names.get(sound(letter), 0) for letter in text],
        [2 * before + after for before, after in pairwise(in_article)],
        nearby[:-1],
        nearby[1:],
        [article.entities[0].group + 1 if article.entities else 0] * size,
    )
    return np.array(columns, np.int32).T + _OFFSETS[:-1]


def _places(size: int, spans: Iterable[Span]) -> list[int]:
    places = [0] * size
    for start, end in spans:
        places[start:end] = [1] if end - start == 1 else [2, *[3] * (end - start - 2), 4]
    return places


def _script(character: str) -> int:
    if character.isalnum():
        return 0 if not character.isascii() else 1 if character.isdigit() else 2
    return 3 if character.isascii() else 4


def _name_characters(scene: Scene) -> dict[str, int]:
    """The characters and sounds of the names being discussed, from which nicknames are made."""
    entities = scene.article.entities + scene.nearby[:4]
    people = [entity for entity in entities if entity.group in PEOPLE]
    return (
        {syllable: 1 for entity in people for syllable in entity.syllables[0] if len(syllable) > 1}
        | {letter: 2 for entity in entities for letter in entity.name if not letter.isascii()}
        | {letter: 3 for entity in people for letter in entity.name if not letter.isascii()}
        | {entity.name[0]: 4 for entity in people if not entity.name.isascii()}
    )
