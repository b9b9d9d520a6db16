"""Fitting the food test, on contexts that need no labels."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import MultiLabelBinarizer

from indexer import progress
from xref.context import Passage
from xref.knowledge.base import KnowledgeBase
from xref.knowledge.kinds import BRANDS, Group
from xref.mentions.food import SLOTS, FoodTest, context_slots
from xref.threads import Span, Thread

# A noun is a food if it often comes just after "eat", "drink", "boil" or "fry".
_EATING = re.compile("[吃喝煮炒]")
_LEAST_MEALS, _LEAST_MEAL_SHARE = 3, 0.08
# The share of labelled brands that the test may take for food.
_LOST_SHARE = 0.01

Use = tuple[str, Span]


def fit_food_test(
    texts: Sequence[str], labelled: Sequence[Thread], base: KnowledgeBase
) -> FoodTest:
    """Learns from the surroundings of names that can only be brands, and of foods."""
    brands: list[Use] = []
    nouns: dict[str, list[Use]] = defaultdict(list)
    for text in progress.track(texts, "fitting_food_test", len(texts)):
        passage = Passage(text, base)
        brands += [(passage.text, span) for span in _plain_brands(passage)]
        for start, end in _plain_nouns(passage):
            nouns[passage.text[start:end]].append((passage.text, (start, end)))
    foods = [use for uses in nouns.values() if _is_food(uses) for use in uses]
    rows = MultiLabelBinarizer(classes=range(SLOTS), sparse_output=True).fit_transform(
        [context_slots(*use) for use in brands + foods]
    )
    model = LogisticRegression(C=0.3, class_weight="balanced", max_iter=500)
    model.fit(rows, np.arange(rows.shape[0]) < len(brands))
    test = FoodTest(model.coef_[0].astype(np.float16), np.zeros(1))
    scores = [test.score(*use) for use in _labelled_brands(labelled, base)]
    return test._replace(least=np.quantile(scores, [_LOST_SHARE]))


def _plain_brands(passage: Passage) -> Iterator[Span]:
    for start, end, entities, clear in passage.hits:
        if clear and entities[0].group in BRANDS and (start, end) not in passage.brands_or_nouns:
            yield start, end


def _plain_nouns(passage: Passage) -> Iterator[Span]:
    names = {hit[:2] for hit in passage.hits if hit.entities[0].group is not Group.OTHER}
    for start, end in pairwise(sorted(passage.breaks)):
        if end > start + 1 and passage.tags[start] == "n" and (start, end) not in names:
            yield start, end


def _is_food(uses: Sequence[Use]) -> bool:
    meals = sum(bool(_EATING.search(text, max(start - 3, 0), start)) for text, (start, _) in uses)
    return meals >= max(_LEAST_MEALS, _LEAST_MEAL_SHARE * len(uses))


def _labelled_brands(threads: Sequence[Thread], base: KnowledgeBase) -> Iterator[Use]:
    for comment in (comment for thread in threads for comment in thread.comments):
        passage = Passage(comment.text, base)
        yield from ((passage.text, s) for s in comment.answers() if s in passage.brands_or_nouns)
