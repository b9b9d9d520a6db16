"""The JSON API. `openapi.json` is its contract."""

from typing import Any

from flask import Blueprint, Response, jsonify, request

from webapp.context import linkers, site
from webapp.validation import OPENAPI, at_most, checked, parse

blueprint = Blueprint("api", __name__)


@blueprint.get("/api/link")
def link() -> Response:
    query: dict[str, Any] = {name: value for name, value in request.args.items() if value}
    if "limit" in query:
        query["limit"] = request.args.get("limit", query["limit"], type=int)
    options = _link_options(checked(query, "LinkOptions"))
    title, translation = query.get("title", ""), query.get("translation")
    return jsonify(linkers().articles.link(title, translation=translation, **options))


@blueprint.post("/api/link")
def link_many() -> Response:
    batch = parse(request.get_data(), "TitleBatch")
    at_most(site().limits.batch_titles, batch["titles"], "titles")
    titles = ["" if title is None else str(title) for title in batch["titles"]]
    return jsonify(results=linkers().articles.link_many(titles, **_link_options(batch)))


@blueprint.post("/api/comments")
def link_comments() -> Response:
    thread = parse(request.get_data(), "Thread")
    at_most(site().limits.batch_comments, thread["comments"], "comments")
    return jsonify(linkers().comments.link(thread, explain=request.args.get("explain") == "true"))


@blueprint.get("/api/openapi.json")
def openapi() -> Response:
    return jsonify(OPENAPI | {"servers": [{"url": request.script_root or "/"}]})


@blueprint.get("/healthz")
def alive() -> Response:
    return jsonify(status="ok")


@blueprint.get("/readyz")
def ready() -> Response:
    linkers().articles.check()
    return jsonify(status="ok")


def _link_options(given: dict[str, Any]) -> dict[str, Any]:
    return {"limit": int(given.get("limit", 10)), "direction": given.get("direction") or None}
