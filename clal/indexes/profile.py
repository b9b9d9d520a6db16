"""What the ranker needs to know about one Baike entry, worked out once, at build."""

import re
from typing import NamedTuple

import numpy as np
import orjson

from clal.encoder.model import TitleEncoder
from clal.language.numbers import numbers_in, years_in
from clal.language.spelling import letters, pinyin, pinyin_sounds, plain_words
from indexer.article import Article
from indexer.embeddings.nearest import SCALE, quantised
from indexer.kinds import infer_kind
from indexer.text import fold, has_chinese, name_key, split_qualifier

_TEXT_CHARACTERS = 500
_OPENING_CHARACTERS = 90
_MOST_NAMES = 4

_LATIN = r"0-9a-z\u00c0-\u024f\u1e00-\u1eff"
_LATIN_NAME = re.compile(rf"[{_LATIN}][{_LATIN} .·'&:!+#/-]*(?:, ?[{_LATIN} .'-]+)?")
_OTHER_NAME = re.compile(
    r"(?:[又也亦或别简全旧原俗通][称名译叫]|译作|译为|,即)[为作做:]?[“《\"]?([\u3400-\u9fff·]{2,14})[,。、”》\"();]"
)
_FOREIGN_NAME_FIELD = re.compile("外文|英文|拉丁|学名|属名|原名|原版名|其[他它]名|别[名称]|简称")


class Profile(NamedTuple):
    """All text is folded. `names` starts with the title; the Latin fields hold `letters`."""

    names: list[str]
    spellings: list[str]
    pinyin: str
    pinyin_opening: str
    sounds: str
    own_names: list[str]
    other_quotes: list[str]
    first_sentence_letters: str
    latin_words: str
    opening: str
    text: str
    kind: str
    is_work: bool
    years: list[int]
    title_numbers: list[str]


class Entry(NamedTuple):
    """`vectors` holds int8 rows: the opening words' vector, then one for each name."""

    row: int
    profile: Profile
    vectors: bytes

    def pack(self) -> bytes:
        size = len(self.vectors).to_bytes(2, "little")
        return size + self.vectors + orjson.dumps(tuple(self.profile))

    @classmethod
    def unpack(cls, row: int, packed: bytes) -> "Entry":
        end = 2 + int.from_bytes(packed[:2], "little")
        return cls(row, Profile(*orjson.loads(packed[end:])), packed[2:end])


def unpack_vectors(vectors: bytes, dimensions: int) -> np.ndarray:
    return np.frombuffer(vectors, np.int8).reshape(-1, dimensions) / np.float32(SCALE)


def describe_entry(row: int, article: Article, encoder: TitleEncoder) -> Entry:
    title, qualifier = split_qualifier(article.title)
    sense, lead = fold(f"{article.sense}{qualifier}"), fold(article.lead[:_TEXT_CHARACTERS])
    facts = fold(" ".join([*article.tags, *article.infobox.values()])[:_TEXT_CHARACTERS])
    opening = f"{sense} {lead[:_OPENING_CHARACTERS]}"
    names = [fold(title), *map(fold, article.aliases), *_OTHER_NAME.findall(opening)]
    names = list(dict.fromkeys(names))[:_MOST_NAMES]

    first_sentence = lead.partition("。")[0]
    foreign = [value for name, value in article.infobox.items() if _FOREIGN_NAME_FIELD.search(name)]
    # A name right after the title is the entry's own; a later one is usually someone else's.
    own = _latin_names(
        "、".join([_start_of(first_sentence, len(title)), *map(fold, foreign + article.aliases)])
    )
    quoted = _LATIN_NAME.findall(f"{lead}、{facts}")
    syllables = pinyin(names[0])
    latin_words = plain_words(" ".join(_LATIN_NAME.findall(names[0]) + quoted))
    profile = Profile(
        names=[name_key(name) for name in names],
        spellings=[letters(name) for name in names if not has_chinese(name)],
        pinyin="".join(syllables),
        pinyin_opening="".join(syllables[:2]),
        sounds=pinyin_sounds("".join(syllables)),
        own_names=own,
        other_quotes=[name for name in _latin_names("、".join(quoted[:30])) if name not in own],
        first_sentence_letters=letters(" ".join(_LATIN_NAME.findall(first_sentence))),
        latin_words=f" {' '.join(latin_words)} ",
        opening=opening,
        text=f"{names[0]} {sense} {lead} {facts}",
        kind=infer_kind(article),
        is_work=f"《{names[0]}》" in opening,
        years=years_in(f"{sense} {lead} {facts}"),
        title_numbers=numbers_in(names[0]),
    )
    vectors = [encoder.chinese_text(f"{names[0]} {opening}"), *map(encoder.name, names)]
    return Entry(row, profile, quantised(np.stack(vectors)).tobytes())


def _start_of(sentence: str, title_length: int) -> str:
    """Up to the end of the last Latin name that starts near the title."""
    near = [m.end() for m in _LATIN_NAME.finditer(sentence) if m.start() < title_length + 45]
    return sentence[: max(near, default=0)]


def _latin_names(folded: str) -> list[str]:
    found = _LATIN_NAME.findall(folded)
    parts = [
        part for name in found if "," in name or "/" in name for part in re.split("[,/]", name)
    ]
    names = map(letters, found + parts)
    return list(dict.fromkeys(name for name in names if len(name) > 1 and not name.isdigit()))
