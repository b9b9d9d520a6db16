"""The Reconciliation API 0.2, which OpenRefine speaks. Its entities are Baike entries."""

from typing import Any

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    g,
    jsonify,
    make_response,
    redirect,
    request,
    url_for,
)
from flask import render_template as render
from flask.typing import ResponseReturnValue

from baikelink.home.linkers import FROM_STARTER
from baikelink.jobs.sheets.title_columns import names_a_translation
from baikelink.jobs.titles import link_title
from clal.linker import Title
from clal.results import Candidate
from indexer.addresses import parse_baike_address
from indexer.article import Article
from indexer.kinds import TYPES, infer_kind, kinds_of_type
from indexer.problems import InputError
from indexer.records import validated
from indexer.text import has_chinese, well_formed
from webapp import properties
from webapp.context import linkers, site
from webapp.headers import FRAMEABLE, allow_trusted_origins
from webapp.replies import json_members
from webapp.schemas import ExtensionQuery, Item, ReconciliationQuery, json_object

blueprint = Blueprint("reconcile", __name__, url_prefix="/reconcile")
blueprint.after_request(allow_trusted_origins)

ENTRY = {"id": "entry", "name": "Baike entry"}
_SUGGESTIONS = 10
_DESCRIPTION_CHARACTERS = 80


@blueprint.route("", methods=["GET", "POST"])
@blueprint.route("/", methods=["GET", "POST"])
def service() -> Response:
    limits = site().limits
    if "queries" in request.values:
        given = json_object(request.values["queries"])
        limits.check("batch_titles", len(given))
        # Each comma is at most one more value to check, and for the ranker to weigh.
        limits.check("upload_cells", request.values["queries"].count(","))
        queries = validated(given, dict[str, ReconciliationQuery])
        limits.check("batch_candidates", sum(map(_limit, queries.values())))
        return json_members((key, {"result": _reconcile(query)}) for key, query in queries.items())
    if "extend" in request.values:
        query = validated(json_object(request.values["extend"]), ExtensionQuery)
        limits.check("batch_titles", len(query.ids))
        names = [wanted.id for wanted in query.properties]
        meta = current_app.json.dumps(list(map(properties.describe, names)))
        rows = properties.extend(linkers(), query.ids, names)
        return json_members(rows, f'{{"meta":{meta},"rows":', "}")
    if request.method == "POST":
        raise InputError("empty_reconciliation")
    return jsonify(_manifest())


@blueprint.get("/suggest/entity")
def suggest_entity() -> Response:
    linker, prefix = linkers().articles, request.args.get("prefix", "").strip()
    baike = linkers().store.baike
    rows = baike.referred_to(prefix) + baike.starting_with(prefix, _SUGGESTIONS) if prefix else []
    entries = list(baike.at(rows).values())
    if prefix and not entries:
        title = next(iter(linker.complete(prefix, 1)), prefix)
        found = linker.link(title, direction="en-zh")["candidates"]
        entries = [Article.from_record(candidate) for candidate in found]
    skipped = max(0, request.args.get("cursor", 0, type=int))
    return jsonify(result=[_entity(entry) for entry in entries[skipped:_SUGGESTIONS]])


@blueprint.get("/suggest/property")
def suggest_property() -> Response:
    return jsonify(result=properties.suggest(linkers(), request.args.get("prefix", "")))


@blueprint.get("/properties")
def propose_properties() -> Response:
    proposed = properties.propose(linkers())
    limit = max(0, request.args.get("limit", len(proposed), type=int))
    return jsonify(type=request.args.get("type", ENTRY["id"]), properties=proposed[:limit])


@blueprint.get("/preview")
def preview() -> Response:
    sample = bool(linkers().sample_size)
    response = make_response(render("preview.html", entry=_requested_entry(), sample=sample))
    response.headers["Content-Security-Policy"] = FRAMEABLE
    return response


@blueprint.get("/view")
def view() -> ResponseReturnValue:
    return redirect(_requested_entry().address("baike"))


def _manifest() -> dict[str, Any]:
    root = url_for(".view", _external=True).removesuffix("/view")
    return {
        "versions": ["0.2"],
        "name": f"baikelink: Baidu Baike{_caveat()}",
        "identifierSpace": "https://baike.baidu.com/item/",
        "schemaSpace": root + "/properties",
        "defaultTypes": [ENTRY, *({"id": kind, "name": kind} for kind in TYPES)],
        "view": {"url": root + "/view?id={{id}}"},
        "preview": {"url": root + "/preview?id={{id}}", "width": 430, "height": 200},
        "suggest": {
            kind: {"service_url": root, "service_path": f"/suggest/{kind}"}
            for kind in ("entity", "property")
        },
        "extend": {"propose_properties": {"service_url": root, "service_path": "/properties"}},
    }


def _limit(query: ReconciliationQuery) -> int:
    return int(max(1, min(query.limit or 10, site().limits.candidates)))


def _reconcile(query: ReconciliationQuery) -> list[dict[str, Any]]:
    limit = _limit(query)
    title = "" if query.query is None else well_formed(str(query.query))
    if parse_baike_address(title):
        baike = linkers().store.baike
        entries = baike.at(baike.referred_to(title)).values()
        certain = {"score": 100, "match": len(entries) == 1}
        return [_entity(e) | certain | {"type": _types(infer_kind(e))} for e in entries][:limit]
    types = _texts(query.type)
    told = [(names_a_translation(str(d.pid)), t) for d in query.properties for t in _texts(d.v)]
    given = next((text for is_given, text in told if is_given and has_chinese(text)), "")
    details = [text for is_given, text in told if not is_given]
    try:
        result = link_title(
            linkers(), Title(title, given, details, types), limit=limit, direction="en-zh"
        )
    except InputError:
        # The protocol has no error for one query, and a blank cell must not stop the others.
        return []
    wanted, found = {kind for name in types for kind in kinds_of_type(name)}, []
    for rank, candidate in enumerate(result["candidates"]):
        leads = rank == 0 and result["status"] != "no_match"
        if not wanted or candidate["kind"] in wanted or (leads and not candidate["kind"]):
            found.append(_candidate(candidate, leads and result["status"] == "matched"))
    return found


def _texts(given: Any) -> list[str]:
    """A type or a property's values, as the free text that helps to tell namesakes apart."""
    values = given if isinstance(given, list) else [given]
    texts = ((value.name or value.id) if isinstance(value, Item) else value for value in values)
    return [str(text) for text in texts if text and text != ENTRY["id"]]


def _types(kind: str) -> list[dict[str, str]]:
    return [*({"id": name, "name": name} for name in TYPES if kind in TYPES[name]), ENTRY]


def _candidate(candidate: Candidate, match: bool) -> dict[str, Any]:
    return _entity(Article.from_record(candidate)) | {
        "score": round(100 * candidate["score"], 2),
        "match": match,
        "type": _types(candidate["kind"]),
        "features": [{"id": name, "value": value} for name, value in candidate["features"].items()],
    }


def _entity(entry: Article) -> dict[str, Any]:
    description = (entry.sense or entry.lead[:_DESCRIPTION_CHARACTERS]) + _caveat()
    return {"id": entry.id, "name": entry.title, "description": description}


def _caveat() -> str:
    """The protocol has no place for a notice, so it follows the names that OpenRefine shows."""
    if "caveat" not in g:
        notices = linkers().title_notices()
        short = "starter sample" if notices == [FROM_STARTER] else "build out of date"
        g.caveat = f" ({short})" if notices else ""
    return str(g.caveat)


def _requested_entry() -> Article:
    entry = linkers().store.baike.get(request.args.get("id", ""))
    return entry or abort(404, "No Baike entry has this id.")
