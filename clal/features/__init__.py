"""Step 3: the evidence for and against each candidate, one named function a feature.

To add one, write it in any of these modules and fit the shipped weights again.
"""

from clal.features import (
    against,
    context,
    graph,
    leftovers,
    names,
    rivals,
    standing,
    title,
    vectors,
)
from clal.features.pairs import CHEAP, COSTLY

__all__ = [
    "against",
    "context",
    "graph",
    "leftovers",
    "names",
    "rivals",
    "standing",
    "title",
    "vectors",
]

PAPER_FEATURES = ("bm25", "ht", "eto", "ceee")
# Every feature that a stored model may name, with its meaning.
MEANINGS = {
    name: column.__doc__ or "" for name, column in (CHEAP | COSTLY).items()
} | standing.MEANINGS
