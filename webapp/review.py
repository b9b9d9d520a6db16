"""The review queue: doubtful titles one at a time, each decision kept as a correction."""

from uuid import UUID

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from baikelink.jobs import corrections
from baikelink.jobs.queues import Queue, Queues
from baikelink.jobs.titles import link_title
from webapp.access import access, is_cross_site, sign_in
from webapp.context import linkers, site
from webapp.language import gettext
from webapp.pair import Pair
from webapp.titles import given_titles
from webapp.uploads import download_table

blueprint = Blueprint("review", __name__, url_prefix="/review")


@blueprint.before_request
def _guard() -> ResponseReturnValue | None:
    if request.method == "POST" and is_cross_site():
        abort(403, gettext("This request came from another site, so nothing was changed."))
    if access() == "allowed" or request.endpoint == "review.enter":
        return None
    is_front_page = request.endpoint == "review.start" and request.method != "POST"
    return render_template("review_locked.html", access=access()), 200 if is_front_page else 403


@blueprint.route("/token", methods=["GET", "POST"])
def enter() -> ResponseReturnValue:
    response = redirect(url_for(".start"), 303)
    if sign_in(response, request.values.get("token", "")):
        return response
    return render_template("review_locked.html", access=access(), refused=True), 403


@blueprint.route("", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    if request.method != "POST":
        queues = [(queue, _decisions(queue)) for queue in _queues().newest_first()]
        return render_template("review_start.html", queues=queues)
    return _go_on(_queues().add(linkers, given_titles()[1]), 0)


@blueprint.get("/<uuid:queue_id>")
def overview(queue_id: UUID) -> ResponseReturnValue:
    queue = _queue(queue_id)
    decisions = _decisions(queue)
    if suffix := request.args.get("download"):
        return download_table(queue.name, suffix, _queues().table(linkers(), queue))
    baike = linkers().store.baike
    entries = {baike_id: baike.get(baike_id) for ids in decisions.values() for baike_id in ids}
    return render_template("review_queue.html", queue=queue, decisions=decisions, entries=entries)


@blueprint.post("/<uuid:queue_id>/delete")
def delete(queue_id: UUID) -> ResponseReturnValue:
    _queues().remove(_queue(queue_id))
    return redirect(url_for(".start"), 303)


@blueprint.get("/<uuid:queue_id>/<int:number>")
def item(queue_id: UUID, number: int) -> str:
    queue = _queue(queue_id)
    result = link_title(linkers(), _title(queue, number), direction="en-zh")
    leader = result["candidates"][0]["id"] if result["candidates"] else None
    pair = Pair.of(result, request.args.get("pick", leader))
    return render_template(
        "review_item.html", queue=queue, number=number, pair=pair, decisions=_decisions(queue)
    )


@blueprint.post("/<uuid:queue_id>/<int:number>")
def decide(queue_id: UUID, number: int) -> ResponseReturnValue:
    queue, store = _queue(queue_id), linkers().store
    title = _title(queue, number)
    if "undo" in request.form:
        corrections.undo(store, title)
        return _go_on(queue, number - 1)
    if "reject" in request.form:
        corrections.reject(store, title)
    else:
        corrections.accept(store, title, request.form.get("accept", "").strip())
    return _go_on(queue, number)


def _decisions(queue: Queue) -> dict[str, list[str]]:
    return corrections.decided(linkers().store, queue.titles)


def _go_on(queue: Queue, after: int) -> ResponseReturnValue:
    """To the next undecided title or, past the last, to the overview."""
    decided = _decisions(queue)
    for number, title in enumerate(queue.titles[after:], after + 1):
        if title not in decided:
            return redirect(url_for(".item", queue_id=queue.id, number=number), 303)
    return redirect(url_for(".overview", queue_id=queue.id), 303)


def _title(queue: Queue, number: int) -> str:
    return queue.titles[number - 1] if 1 <= number <= len(queue.titles) else abort(404)


def _queue(queue_id: UUID) -> Queue:
    return _queues().get(str(queue_id)) or abort(404)


def _queues() -> Queues:
    return Queues((site().reviewing or abort(403)).folder)
