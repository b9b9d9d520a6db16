"""How a candidate stands to the Chinese name that the user or a language link gave.

No model reads these, so a correct link can only raise its entry.
"""

from rapidfuzz.distance.Indel import normalized_similarity as similarity

from clal.features.pairs import each_pair
from clal.indexes.profile import Entry
from clal.language.spelling import pinyin
from clal.query.describe import Query
from indexer.text import fold, name_key

_SAME_SOUND = 0.85


@each_pair
def is_stated(query: Query, entry: Entry) -> bool:
    return entry.row in query.stated


@each_pair
def linked_elsewhere(query: Query, entry: Entry) -> bool:
    stated = query.question.translation.stated
    if not stated or entry.row in query.stated:
        return False
    return bool(query.stated) or not any(may_be_called(query, entry, name) for name in stated)


def may_be_called(query: Query, entry: Entry, name: str) -> bool:
    """Baike and Chinese Wikipedia often title one thing differently."""
    key = name_key(name)
    if key in entry.names or query.term in entry.own_terms:
        return True
    if entry.names[0] not in key and key not in entry.names[0] and fold(name) in entry.opening[:40]:
        return True
    is_suffixed = abs(len(key) - len(entry.names[0])) == 1 and len(key) > 2
    if is_suffixed and (key.startswith(entry.names[0]) or entry.names[0].startswith(key)):
        return True
    ours, theirs = pinyin(key), pinyin(entry.names[0])
    return len(ours) > 2 and similarity(ours, theirs) >= _SAME_SOUND
