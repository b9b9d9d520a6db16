import random

from indexer.embeddings.names import NameTable, hash_names
from indexer.text.names import NameMatcher


def test_finds_the_same_names_as_the_matcher_for_single_texts(tmp_path):
    chance = random.Random(0)
    names = {"".join(chance.choices("ab1 北京学𠮷", k=chance.randint(1, 5))) for _ in range(60)}
    named = [(name, row) for row, name in enumerate(sorted(names), 1)]
    text = "".join(chance.choices("aAb1 ，北京学學𠮷", k=3000))
    NameMatcher.write(tmp_path, named)
    NameTable.write(tmp_path, [hash_names([(name, row, 0) for name, row in named])], len(named))

    expected = [(start, end, rows[0]) for start, end, rows in NameMatcher(tmp_path).find(text)]
    assert len(expected) > 100
    assert list(NameTable(tmp_path).find(text)) == expected
