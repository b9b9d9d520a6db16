"""One article from the MediaWiki API."""

import re
import string
from typing import Any
from urllib.parse import quote

import requests

from clal.online.errors import RefusedError
from clal.online.guard import DEADLINE_SECONDS
from clal.online.replies import checked_json, pause
from indexer.article import Article
from indexer.limits import LIMITS
from indexer.messages import Message

_QUERY = {
    "action": "query",
    "format": "json",
    "maxlag": "5",
    "redirects": "1",
    "prop": "extracts|info|pageprops|links|langlinks",
    "lllang": "zh",
    "explaintext": "1",
    "exsectionformat": "wiki",
    "inprop": "url",
    "ppprop": "disambiguation|wikibase_item",
    "plnamespace": "0",
    "pllimit": "max",
}
_HEADING = re.compile(r"^==+ *(.*?) *==+$", re.MULTILINE)


def fetch_article(api: str, contact: str, title: str) -> Article | None:
    query = _ask(api, contact, title)
    page = next(iter(query.get("pages", {}).values()), None)
    if page is None or "missing" in page or "invalid" in page or page["ns"] != 0:
        return None
    summary, *sections = _HEADING.split(page.get("extract", "")[: LIMITS.article_characters])
    # With one title asked for, every redirect listed is a step on its way to the page.
    fragments = [step["tofragment"] for step in query.get("redirects", []) if "tofragment" in step]
    return Article.from_record(
        {
            "id": page["title"],
            "title": page["title"],
            "url": page.get("fullurl"),
            "summary": summary,
            "aliases": [link["*"] for link in page.get("langlinks", []) if link["lang"] == "zh"],
            "body": "\n\n".join(filter(None, map(str.strip, sections))),
            "links": [link["title"] for link in page.get("links", [])],
            "disambiguation": "disambiguation" in page.get("pageprops", {}),
            "wikidata": page.get("pageprops", {}).get("wikibase_item"),
            "redirect": f"{page['title']}#{fragments[0]}" if fragments else "",
        }
    )


def user_agent(contact: str) -> str:
    # A header cannot hold Chinese or a line break.
    operator = quote(contact, safe=string.punctuation + " ") or "no contact given"
    return f"baikelink ({operator}) {requests.utils.default_user_agent()}"


def _ask(api: str, contact: str, title: str) -> Any:
    reply = requests.get(
        api,
        params={**_QUERY, "titles": title},
        headers={"User-Agent": user_agent(contact)},
        timeout=2 * DEADLINE_SECONDS,  # only ends a thread that the guard has given up on
    )
    limiting = "service_limiting" if contact else "service_wants_contact"
    answer = checked_json(reply, "BAIKELINK_WIKIPEDIA_API", limiting)
    # The API reports its errors with status 200.
    if error := answer.get("error") or next(iter(answer.get("errors", [])), None):
        code = error["code"]
        reason = (
            Message("service_busy") if code == "maxlag" else Message("service_error", code=code)
        )
        raise RefusedError(reason, pause(reply), is_limit=code in ("maxlag", "ratelimited"))
    return answer["query"]
