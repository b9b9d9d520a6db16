"""One row or entry of a glossary, and the status that termbases give a term."""

import re
from typing import NamedTuple

_REJECTED = re.compile(
    "deprecated|superseded|not ?recommended|obsolete|forbidden|rejected|do not use|禁用|弃用|废弃",
    re.IGNORECASE,
)
_PREFERRED = re.compile("(?<!not )(?<!non-)preferred|(?<!非)首选", re.IGNORECASE)


class Concept(NamedTuple):
    file: str
    line: int
    english: list[str]
    chinese: list[str]


def is_rejected(status: str) -> bool:
    return bool(_REJECTED.search(status))


def is_preferred(status: str) -> bool:
    return bool(_PREFERRED.search(status))
