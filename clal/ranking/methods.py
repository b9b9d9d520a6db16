"""A method is its candidates, its features and its scorer. Training adds its calibration."""

from collections.abc import Mapping
from typing import NamedTuple

from clal.candidates import sources
from clal.features import CHEAP, PAPER_FEATURES


class Method(NamedTuple):
    """An SVM scores the `features`. With `has_network`, a second stage rescores its list."""

    sources: Mapping[str, sources.Source]
    features: tuple[str, ...]
    has_network: bool


METHODS = {
    "full": Method(
        {
            "translation": sources.by_translation,
            "english_name": sources.by_english_name,
            "vector": sources.by_vector,
            "chinese_name": sources.by_chinese_name,
            "latin_name": sources.by_latin_name,
            "stem": sources.by_stem,
            "reading": sources.by_reading,
            "date": sources.by_date,
            "links": sources.by_links,
        },
        tuple(CHEAP),
        has_network=True,
    ),
    "paper": Method({"translation": sources.by_text_alone}, PAPER_FEATURES, has_network=False),
}
