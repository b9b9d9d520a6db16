"""The evidence for and against a candidate, as codes that `clal.results` words."""

from collections.abc import Callable, Mapping
from itertools import compress

import numpy as np

from clal.ranking.layers import Columns

Tests = Mapping[str, Callable[[Columns], np.ndarray]]

# The most telling come first.
FOR: Tests = {
    "language_link": lambda f: f["language_link"] > 0,
    "quoted_name": lambda f: f["quoted_name"] + f["same_term"] > 0,
    "abbreviation": lambda f: f["own_initials"] > 0,
    "chinese_name": lambda f: f["chinese_name"] > 0,
    "translation": lambda f: f["translation_is_title"] > 0,
    "pinyin": lambda f: f["pinyin"] > 0,
    "reading": lambda f: f["same_reading"] > f["pinyin"],
    "similar_title": lambda f: f["alias_cosine"] >= 0.55,
    "same_year": lambda f: f["same_first_year"] > 0,
    "hint": lambda f: f["qualifier_found"] >= 0.5,
    "same_kind": lambda f: f["same_kind"] > 0,
    "similar_text": lambda f: f["lead_share"] >= 0.2,
    "shared_links": lambda f: f["shared_links"] >= 1,
}
AGAINST: Tests = {
    "linked_elsewhere": lambda f: f["linked_elsewhere"],
    "other_name": lambda f: _is_unnamed(f) & (f["own_name_lacks"] + f["own_name_adds"] > 0),
    "other_number": lambda f: f["other_numbers"] > 0,
    "other_year": lambda f: (
        (f["other_years"] + f["other_date"] > f["same_first_year"]) | (f["qualifier_year"] < 0)
    ),
    "other_kind": lambda f: f["other_kind"] > 0,
    "unasked_work": lambda f: f["unasked_title_marks"] * f["query_is_term"] > 0,
    "only_quoted": lambda f: _is_unnamed(f) & (f["quoted_later"] > 0),
    "words_left": lambda f: _is_unnamed(f) & (f["words_left"] > 0),
    "characters_left": lambda f: _is_unnamed(f) & (f["characters_left"] > 1),
    "better_title": lambda f: _is_unnamed(f) & (f["rival_lead"] > 0.1),
}
EXACT = frozenset({"language_link", "quoted_name", "translation", "pinyin"})


def reasons_in(columns: Columns, tests: Tests) -> list[list[str]]:
    """For each pair, the codes of the tests that it passes."""
    passed = np.array([test(columns) for test in tests.values()])
    return [list(compress(tests, line)) for line in passed.T.tolist()]


def _is_unnamed(features: Columns) -> np.ndarray:
    """Where a name agrees as a whole, its parts need no explaining."""
    wholes = (
        "quoted_name",
        "same_term",
        "own_initials",
        "translation_rank",
        "pinyin",
        "same_reading",
    )
    return np.sum([features[name] for name in wholes], axis=0) == 0
