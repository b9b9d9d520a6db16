"""Links English Wikipedia articles, and mentions in Chinese comments, to Baidu Baike."""

from baikelink.api import Baikelink, open
from indexer.problems import (
    BaikelinkError,
    BusyError,
    HomeError,
    InputError,
    LimitError,
    SearchUnavailableError,
)

__all__ = [
    "Baikelink",
    "BaikelinkError",
    "BusyError",
    "HomeError",
    "InputError",
    "LimitError",
    "SearchUnavailableError",
    "open",
]
