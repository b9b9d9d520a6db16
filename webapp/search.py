"""The search page: a title in, its article beside the counterpart out."""

from functools import partial
from typing import Any

from flask import Blueprint, Response, jsonify, render_template, request

from baikelink.jobs.titles import link_title
from clal.results import LinkResult
from indexer.article import Article
from indexer.text import name_key
from webapp.context import linkers, site
from webapp.pair import Pair

blueprint = Blueprint("search", __name__)

_COMPLETIONS = 8


@blueprint.get("/")
def page() -> str:
    sample_size = linkers().sample_size
    asked: dict[str, Any] = {
        name: value
        for name in ("q", "translation", "direction")
        if (value := request.args.get(name, "").strip())
    }
    if "q" not in asked:
        return render_template("welcome.html", sample_size=sample_size)
    link = partial(link_title, linkers(), request.args["q"], direction=asked.get("direction"))
    result = link()
    # The form comes filled in with our own guess, which is no evidence when it is sent back.
    if name_key(asked.get("translation", "")) not in ("", name_key(result["translation"])):
        result = link(translation=asked["translation"])
    return render_template(
        "search.html",
        asked=asked,
        pair=Pair.of(result, request.args.get("pick")),
        senses={sense: _sense(result, sense) for sense in result["senses"]},
        sample_size=sample_size,
    )


@blueprint.get("/complete")
def complete() -> Response:
    prefix = request.args.get("q", "").lstrip()
    usable = 0 < len(prefix) <= site().limits.title_characters
    return jsonify(linkers().articles.complete(prefix, _COMPLETIONS) if usable else [])


def _sense(result: LinkResult, sense: str) -> Article | None:
    store = linkers().store
    if result["direction"] == "en-zh":
        return store.wikipedia.get(sense)
    return next(iter(store.baike.at(store.baike.called(sense)).values()), None)
