"""The online services as the linker uses them. Their libraries load on first use."""

import time
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from clal.online.cache import TranslationCache
from clal.online.guard import Guard
from indexer.article import Article
from indexer.messages import Message

if TYPE_CHECKING:
    from clal.online.baike import BaikeApi

_WIKIPEDIA_API = "https://en.wikipedia.org/w/api.php"
_RECENT_ARTICLES = 128
_RECENT_SECONDS = 600


class OnlineServices:
    """Safe to share between threads. Each service raises `OnlineError` when it fails."""

    def __init__(
        self,
        cache: Path,
        *,
        wikipedia_api: str = "",
        contact: str = "",
        baike_api: str = "",
        baike_key: str = "",
        patient: bool = False,
    ) -> None:
        self._translations = TranslationCache(cache)
        self._api = wikipedia_api or _WIKIPEDIA_API
        self._contact = contact
        self._google = Guard(Message("google"), Message("translated_offline"), patient=patient)
        self._wikipedia = Guard(
            Message("wikipedia"), Message("linked_without_article"), patient=patient
        )
        self.baike: BaikeApi | None = None
        if baike_key:
            from clal.online import baike

            guard = Guard(Message("baike_api"), Message("stored_entries_only"), patient=patient)
            self.baike = baike.BaikeApi(baike_api, baike_key, guard)
        # Previewing each candidate on the page links the same title again.
        self._recent = lru_cache(_RECENT_ARTICLES)(self._fetch)

    def translate(self, text: str) -> str:
        """English into simplified Chinese. Text without letters gives nothing."""
        if not any(map(str.isalpha, text)):
            return ""
        if (chinese := self._translations.get(text)) is None:
            from clal.online import google

            chinese = self._google.call(partial(google.translate, text))
            self._translations.put(text, chinese)
        return chinese

    def article(self, title: str) -> Article | None:
        """The article that the title leads to, after Wikipedia's normalisation and redirects.

        Its `redirect` is `Title#Section` when the way led to only a section of it, and its
        one alias is the title that its language link gives.
        """
        # The API would read `|` as a list, and drop `#` with all that follows (`C#` is not `C`).
        if "|" in title or "#" in title:
            return None
        return self._recent(title, int(time.monotonic() // _RECENT_SECONDS))

    def _fetch(self, title: str, _period: int) -> Article | None:
        from clal.online.wikipedia import fetch_article

        return self._wikipedia.call(partial(fetch_article, self._api, self._contact, title))
