"""The JSON API. `openapi.json` is its contract."""

from typing import Any

from flask import Blueprint, Response, jsonify, request

from indexer.problems import InputError
from webapp.context import linkers, site
from webapp.replies import json_list, json_members
from webapp.validation import OPENAPI, check_candidates, check_count, check_schema, json_object
from xref.threads import Allowance, check_size

blueprint = Blueprint("api", __name__)


@blueprint.get("/api/link")
def link() -> Response:
    query: dict[str, Any] = {name: value for name, value in request.args.items() if value}
    result = linkers().articles.link(
        query.get("title", ""), translation=query.get("translation"), **_options(query)
    )
    return jsonify(result)


@blueprint.post("/api/link")
def link_many() -> Response:
    batch = _body()
    check_count(batch.get("titles"), site().limits.batch_titles, "titles")
    check_schema(batch, "TitleBatch")
    titles = ["" if title is None else str(title) for title in batch["titles"]]
    options = _options(batch)
    check_candidates(len(titles) * options["limit"])
    return json_list("results", linkers().articles.link_each(titles, **options))


@blueprint.post("/api/comments")
def link_comments() -> Response:
    thread = _body()
    check_count(thread.get("comments"), site().limits.batch_comments, "comments")
    # Checked before the model is loaded, so that a refusal never waits for it.
    check_size([thread])
    if (explain := request.args.get("explain", "false").lower()) not in ("true", "false"):
        raise InputError("`explain` must be true or false.")
    allowance = Allowance(site().limits.batch_mentions)
    linked = linkers().comments.link(thread, explain=explain == "true", allowance=allowance)
    return json_members(linked.items())


@blueprint.get("/api/openapi.json")
def openapi() -> Response:
    return jsonify(OPENAPI | {"servers": [{"url": request.script_root or "/"}]})


@blueprint.get("/healthz")
def alive() -> Response:
    return jsonify(status="ok")


@blueprint.get("/readyz")
def ready() -> Response:
    linkers().articles.check()
    if failure := linkers().failure:
        return jsonify(status="stale", detail=f"An earlier build is answering. {failure}")
    return jsonify(status="ok")


def _body() -> dict[str, Any]:
    body = request.get_data()
    # A chunked body is silently cut at the size limit; only reading on raises the 413.
    request.stream.read(1)
    return json_object(body)


def _options(given: dict[str, Any]) -> dict[str, Any]:
    try:
        return {"limit": int(given.get("limit", 10)), "direction": given.get("direction") or None}
    except ValueError as error:
        raise InputError("The limit must be a whole number.") from error
