"""Reading the Wikipedia and Baike URLs that people paste."""

import re
from typing import NamedTuple
from urllib.parse import unquote, unquote_plus

_WIKIPEDIA = re.compile(
    r"(?:https?://)?(?:[\w-]+\.)*wikipedia\.org/"
    r"(?:(?:wiki|zh(?:-\w+)?)/(?P<path>[^?#]+)|[^#]*?[?&]title=(?P<query>[^&#]+))",
    re.IGNORECASE,
)
_BAIKE = re.compile(
    r"(?:https?://)?(?:wap)?baike\.baidu\.(?:com|hk)/"
    r"(?:item/(?P<title>[^/?#]+)(?:/(?P<lemma>\d+))?|(?P<old>(?:sub)?view/[\d/]+\.htm))",
    re.IGNORECASE,
)


class BaikeAddress(NamedTuple):
    """`/item/title/lemma` has the first two fields; an old `/view/N.htm` only the last."""

    title: str
    lemma_id: str
    old_path: str


def wikipedia_title(text: str) -> str | None:
    """The title in a Wikipedia URL, or None for other text."""
    if match := _WIKIPEDIA.match(text.strip()):
        return unquote(match["path"]) if match["path"] else unquote_plus(match["query"])
    return None


def parse_baike_address(text: str) -> BaikeAddress | None:
    """The parts of a Baike URL, or None for other text."""
    if match := _BAIKE.match(text.strip()):
        return BaikeAddress(unquote(match["title"] or ""), match["lemma"] or "", match["old"] or "")
    return None
