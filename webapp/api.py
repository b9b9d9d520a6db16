"""The JSON API. `openapi.json` is its contract."""

from typing import Any

from flask import Blueprint, Response, jsonify, request
from msgspec.structs import astuple

from baikelink.jobs.comments import link_thread
from baikelink.jobs.corrections import mentions, titles
from baikelink.jobs.corrections.tables import alias_record, link_record
from baikelink.jobs.titles import link_title, link_titles, with_context
from clal.linker import Title
from indexer.problems import InputError
from indexer.records import validated
from webapp import schemas
from webapp.access import refuse_unless_writer
from webapp.context import linkers, site
from webapp.replies import json_list, json_members
from xref.threads import Allowance, check_size

blueprint = Blueprint("api", __name__)


@blueprint.get("/api/link")
def link() -> Response:
    query: dict[str, Any] = {name: value for name, value in request.args.items() if value}
    try:
        limit = int(query.get("limit", 10))
    except ValueError as error:
        raise InputError("limit_not_a_number") from error
    title = with_context(
        query.get("title", ""), *map(query.get, ("translation", "context", "type"))
    )
    return jsonify(link_title(linkers(), title, limit=limit, direction=query.get("direction")))


@blueprint.post("/api/link")
def link_many() -> Response:
    batch, limits = validated(_body(), schemas.TitleBatch), site().limits
    limits.check("batch_titles", len(batch.titles))
    limits.check("batch_candidates", len(batch.titles) * batch.limit)
    typed = map(_title, batch.titles)
    results = link_titles(linkers(), typed, limit=batch.limit, direction=batch.direction or None)
    return json_list("results", results)


@blueprint.post("/api/comments")
def link_comments() -> Response:
    thread, limits = _body(), site().limits
    if isinstance(comments := thread.get("comments"), list):
        limits.check("batch_comments", len(comments))
    # Checked before the model is loaded, so that a refusal never waits for it.
    check_size([thread], limits)
    if (explain := request.args.get("explain", "false").lower()) not in ("true", "false"):
        raise InputError("explain_not_boolean")
    linked = link_thread(linkers(), thread, explain=explain == "true", allowance=Allowance(limits))
    return json_members(linked.items())


@blueprint.post("/api/links")
def set_link() -> Response:
    refuse_unless_writer()
    return jsonify(
        link_record(titles.set_link(linkers().store, validated(_body(), titles.GivenLink)))
    )


@blueprint.delete("/api/links")
def remove_link() -> Response:
    refuse_unless_writer()
    return jsonify(
        link_record(*titles.remove_links(linkers().store, [request.args.get("title", "")]))
    )


@blueprint.post("/api/aliases")
def set_alias() -> Response:
    refuse_unless_writer()
    given = validated(_body(), mentions.GivenAlias)
    return jsonify(alias_record(mentions.set_alias(linkers().store, given)))


@blueprint.delete("/api/aliases")
def remove_alias() -> Response:
    refuse_unless_writer()
    alias = request.args.get("alias", "")
    return jsonify(alias_record(*mentions.remove_aliases(linkers().store, [alias])))


@blueprint.get("/api/openapi.json")
def openapi() -> Response:
    return jsonify(schemas.openapi() | {"servers": [{"url": request.script_root or "/"}]})


@blueprint.get("/healthz")
def alive() -> Response:
    return jsonify(status="ok")


@blueprint.get("/readyz")
def ready() -> Response:
    linkers().check()
    if failure := linkers().failure:
        return jsonify(status="stale", detail=f"An earlier build is answering. {failure}")
    return jsonify(status="ok")


def _title(given: schemas.Scalar | schemas.TitleInContext) -> Title:
    fields = astuple(given) if isinstance(given, schemas.TitleInContext) else [given]
    return with_context(*("" if field is None else str(field) for field in fields))


def _body() -> dict[str, Any]:
    body = request.get_data()
    # A chunked body is silently cut at the size limit; only reading on raises the 413.
    request.stream.read(1)
    return schemas.json_object(body)
