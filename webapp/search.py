"""The search page: a title in, its article beside the counterpart out, and putting that right."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, jsonify, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from baikelink.jobs.corrections.titles import Shown, standing
from baikelink.jobs.titles import link_title
from clal.linker import Title
from indexer.text import name_key
from webapp.access import refuse_unless_writer
from webapp.context import linkers, site
from webapp.deciding import decide_as_sent, found
from webapp.pair import Pair, senses_of

blueprint = Blueprint("search", __name__)

_COMPLETIONS = 8


@blueprint.get("/")
def page() -> ResponseReturnValue:
    sample_size, asked = linkers().sample_size, _asked(request.args)
    if "q" not in asked:
        return render_template("welcome.html", sample_size=sample_size)
    if "was" in request.args:
        return redirect(url_for(".page", **_as_meant(asked)))
    link = partial(link_title, linkers(), direction=asked.get("direction"))
    result = link(request.args["q"])
    # The form comes filled in with our own guess, which is no evidence when it is sent back.
    if name_key(asked.get("translation", "")) not in ("", name_key(result["translation"])):
        result = link(Title(request.args["q"], asked["translation"]))
    return render_template(
        "search.html",
        asked=asked,
        pair=Pair.of(result, request.args.get("pick")),
        senses=senses_of(result),
        decided=standing(linkers(), Shown(asked["q"], result["direction"])),
        found=found(result["direction"]),
        sample_size=sample_size,
    )


@blueprint.post("/correct")
def correct() -> ResponseReturnValue:
    refuse_unless_writer()
    asked = _asked(request.form)
    title = asked.get("q", "")
    direction = link_title(linkers(), title, limit=1, direction=asked.get("direction"))["direction"]
    decide_as_sent(Shown(title, direction))
    asked.pop("translation", None)
    return redirect(url_for(".page", **asked), 303)


@blueprint.get("/complete")
def complete() -> Response:
    prefix = request.args.get("q", "").lstrip()
    usable = 0 < len(prefix) <= site().limits.title_characters
    return jsonify(linkers().articles.complete(prefix, _COMPLETIONS) if usable else [])


def _asked(fields: Any) -> dict[str, Any]:
    names = ("q", "translation", "direction")
    return {name: value for name in names if (value := fields.get(name, "").strip())}


def _as_meant(asked: dict[str, Any]) -> dict[str, Any]:
    """The direction, and a translation that was left as it was, belong to the earlier title."""
    is_same = asked["q"] == request.args["was"].strip()
    is_edited = asked.get("translation", "") != request.args.get("had", "").strip()
    kept = ("q", "translation", "direction")[: 3 if is_same else 1 + is_edited]
    return {name: asked[name] for name in kept if name in asked}
