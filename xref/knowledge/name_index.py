"""Writing the tries in which entries are found by name, ending, sound and part."""

import math
from array import array
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import orjson

from indexer import progress
from indexer.article import Article
from indexer.parallel import batched, parallel_map
from indexer.store import Store
from indexer.text import fold, name_key, words
from indexer.text.names import NameMatcher
from xref.knowledge.names import names_of, short_forms
from xref.knowledge.spelling import short_key, sound, stems

TRIES = ("names", "endings", "sounds", "parts")
LEAD_CHARACTERS = 80
# Closes an ending that lacks its edition, so that whole names rank first.
STEM_MARK = "~"
_WORD_SAMPLE = 30_000
_BATCH = 10_000
_RARITY = "rarity.json"

# One string of keys weighs far less than a list of them while millions wait to be written.
_Keys = tuple[str, array]


def write_name_index(folder: Path, store: Store, previous: Path | None = None) -> None:
    """Writes the tries and each word's inverse document frequency.

    Only the entries that have changed since `previous` are read.
    """
    rows = store.baike.rows_to_read(folder, previous)
    batches, stale = list(batched(rows, _BATCH)), set(rows if previous else ())
    jobs = parallel_map(partial(_keys_of_rows, store), batches)
    keyed = list(progress.track(jobs, "reading_names", len(batches)))
    for index, trie in enumerate(TRIES):
        kept = (
            each
            for each in (NameMatcher(previous / trie) if previous else ())
            if each[1] not in stale
        )
        NameMatcher.write(folder / trie, chain(kept, _named_rows([keys[index] for keys in keyed])))
    rarity = (previous / _RARITY).read_bytes() if previous else orjson.dumps(_rarity(store))
    (folder / _RARITY).write_bytes(rarity)


def _keys_of_rows(store: Store, rows: list[int]) -> list[_Keys]:
    keyed: list[tuple[list[str], array]] = [([], array("i")) for _ in TRIES]
    for row, entry in store.baike.at(rows).items():
        if entry.redirect or entry.disambiguation:
            continue
        for (keys, owners), found in zip(keyed, _keys(entry), strict=True):
            keys.extend(found)
            owners.extend([row] * len(found))
    return [("\n".join(keys), owners) for keys, owners in keyed]


def _keys(entry: Article) -> tuple[set[str], ...]:
    names, endings, sounds = set(), set(), set()
    given, stated, parts = names_of(entry)
    for name in given:
        typed, key = _typed(name)
        short = short_key(key)
        names |= {typed, key, short}
        endings |= {short[::-1], *(stem[::-1] + STEM_MARK for stem in stems(short))}
        if 2 <= len(key) <= 6 and not key.isascii():
            sounds.add(sound(key))
    names |= {key for name in stated + parts for key in _typed(name)}
    return names, endings, sounds, set(short_forms(entry))


def _typed(name: str) -> tuple[str, str]:
    return " ".join(fold(name).split()), name_key(name)


def _named_rows(batches: list[_Keys]) -> Iterator[tuple[str, int]]:
    for keys, rows in batches:
        yield from zip(keys.split("\n"), rows, strict=False)


def _rarity(store: Store) -> dict[str, float]:
    """From 0 for a word in every entry to 1, which also holds for the words left out."""
    size = store.baike.last_row
    sample = store.baike.at(range(1, size + 1, size // _WORD_SAMPLE + 1)).values()
    counts = Counter(word for e in sample for word in set(words(e.lead[:LEAD_CHARACTERS])))
    scale = math.log(len(sample) + 2)
    return {word: round(1 - math.log(n) / scale, 3) for word, n in counts.items() if n > 1}
