"""Baidu's Baike API: a title's senses, and the text of the best known."""

import re
import threading
import time
from functools import partial
from http import HTTPStatus
from typing import Any

import requests

from clal.online.errors import RefusedError
from clal.online.guard import DEADLINE_SECONDS, Guard
from clal.online.replies import checked_json
from indexer.article import Article, baike_address
from indexer.messages import Message
from indexer.text import name_key

DEFAULT_API = "https://appbuilder.baidu.com/v2/baike"
SECONDS_BETWEEN_CALLS = 1.05
# The list is one call, and each text another, of about 50 free ones a day.
_LISTED, _READ = 20, 4
_CODES, _MESSAGES = ("code", "errno", "error_code"), ("message", "errmsg", "error_msg")
_ABOUT_THE_KEY = re.compile(r"api.?key|auth|token|permission|denied|鉴权|密钥|权限", re.I)
_UNKNOWN = re.compile(r"not.?(?:found|exist)|no.?(?:result|data)|不存在|未找到|未收录", re.I)
_LIMITED = re.compile(r"limit|quota|qps|too.?many|频|(?<!权)限|额", re.I)
_CITATION = re.compile(r"\s*\[\d+(?:-\d+)?\]")


class BaikeApi:
    """Its replies are never quoted, as they may hold the key."""

    def __init__(self, address: str, key: str, guard: Guard) -> None:
        self._address, self._key, self._guard = (address or DEFAULT_API).rstrip("/"), key, guard
        self._turn, self._last_call = threading.Lock(), -SECONDS_BETWEEN_CALLS

    def entries(self, name: str) -> list[Article]:
        """Baike's default sense first."""
        listed = self._call("get_list_by_title", lemma_title=name, top_k=_LISTED)
        senses = [each for each in _items(listed) if str(each.get("lemma_id")).isdigit()]
        senses.sort(key=lambda each: str(each.get("is_default")).lower() not in ("1", "true"))
        entries = []
        for place, sense in enumerate(senses[:_LISTED], 1):
            asked = {"search_type": "lemmaId", "search_key": sense["lemma_id"]}
            read = _items(self._call("get_content", **asked)) if place <= _READ else []
            fields = {name: value for each in read for name, value in each.items() if value}
            entries.append(_entry(name, fields | {n: v for n, v in sense.items() if v}, place))
        return entries

    def _call(self, route: str, **parameters: object) -> Any:
        with self._turn:
            time.sleep(max(0, self._last_call + SECONDS_BETWEEN_CALLS - time.monotonic()))
            answer = self._guard.call(partial(self._ask, route, parameters))
            self._last_call = time.monotonic()
        return answer

    def _ask(self, route: str, parameters: dict[str, Any]) -> Any:
        address = f"{self._address}/lemma/{route}"
        reply = requests.get(address, parameters, auth=self._signed, timeout=2 * DEADLINE_SECONDS)
        if reply.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise RefusedError(Message("service_refused_key"))
        answer = checked_json(reply, "BAIKELINK_BAIKE_API")
        # Errors arrive with status 200 too, and the code may be a number or a text.
        code = str(next(filter(None, map(answer.get, _CODES)), 0))
        said = " ".join([code, *(str(answer.get(name, "")) for name in _MESSAGES)])
        if code == "0" and (answer.keys() & {"result", *_CODES}):
            return answer.get("result")
        if _LIMITED.search(said):
            raise RefusedError(Message("service_limiting"), is_limit=True)
        if _ABOUT_THE_KEY.search(said):
            raise RefusedError(Message("service_refused_key"))
        if _UNKNOWN.search(said):
            return None
        raise RefusedError(Message("service_error", code=code.replace(self._key, "…")[:40]))

    def _signed(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """As a plain header, a `.netrc` would replace it."""
        request.headers["Authorization"] = f"Bearer {self._key}"
        return request


def _items(value: object) -> list[dict[str, Any]]:
    """The documents' examples give one object where others give a list."""
    return [
        each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)
    ]


def _texts(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [_CITATION.sub("", each).strip() for each in items if isinstance(each, str)]


def _entry(asked: str, fields: dict[str, Any], place: int) -> Article:
    def text(*names: str) -> str:
        return next((each for name in names for each in _texts(fields.get(name)) if each), "")

    title, lemma_id = text("lemma_title") or asked, str(fields["lemma_id"])
    facts = {
        str(fact.get("name")): _texts(fact.get("value")) for fact in _items(fields.get("card"))
    }
    related = (each.get("lemma_title") for each in _items(fields.get("relations")))
    return Article.from_record(
        {
            "id": lemma_id,
            "title": title,
            "sense": text("lemma_desc"),
            "url": f"{baike_address(title)}/{lemma_id}",
            "summary": text("abstract_plain", "summary"),
            "body": text("content_plain"),
            "aliases": [asked] if name_key(asked) != name_key(title) else [],
            "tags": _texts(fields.get("classify")),
            "infobox": facts,
            "links": _texts(list(related)),
            "popularity": 1 / place,
        }
    )
