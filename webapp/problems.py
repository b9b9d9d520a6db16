"""Every failure becomes problem+json for a program, or a page for a person."""

from typing import Any
from urllib.parse import urlencode

from flask import Flask, Response, jsonify, make_response, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.http import HTTP_STATUS_CODES

from baikelink.jobs.corrections.titles import Disagreement
from indexer.limits import MEGABYTE
from indexer.messages import Message
from indexer.problems import BaikelinkError
from webapp.access import Locked
from webapp.language import gettext
from webapp.schemas import Problem

_FOR_PROGRAMS = ("/api/", "/reconcile", "/healthz", "/readyz")


def install(app: Flask) -> None:
    app.register_error_handler(BaikelinkError, _expected)
    app.register_error_handler(Disagreement, _disagreed)
    app.register_error_handler(Locked, _locked)
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(HTTPException, _refused)


def _expected(error: BaikelinkError) -> Response:
    return _problem(error.http_status, error.message)


def _disagreed(error: Disagreement) -> ResponseReturnValue:
    """The page that sent the form has the same address, but for a search."""
    action = request.script_root + request.path
    asked: dict[str, Any] = {
        name: value for name in ("q", "direction", "mention") if (value := request.form.get(name))
    }
    back = url_for("search.page", **asked) if "q" in asked else f"{action}?{urlencode(asked)}"
    shown = {"theirs": error.theirs, "wanted": error.wanted, "action": action, "back": back}
    return render_template("conflict.html", **shown), error.http_status


def _locked(error: Locked) -> ResponseReturnValue:
    if request.path.startswith(_FOR_PROGRAMS):
        return _refused(error)
    back = request.script_root + request.path if request.method == "GET" else ""
    return render_template("review_locked.html", back=back), 403


def _too_large(_error: RequestEntityTooLarge) -> Response:
    message = gettext("The request is larger than %(size)g MB. Split it, or use the command line.")
    return _problem(413, message % {"size": (request.max_content_length or 0) / MEGABYTE})


def _refused(error: HTTPException) -> Response:
    response = _problem(error.code or 500, error.description or error.name)
    response.headers.extend(header for header in error.get_headers() if header[0] == "Allow")
    return response


def _problem(status: int, detail: str) -> Response:
    if request.path.startswith(_FOR_PROGRAMS):
        title = HTTP_STATUS_CODES[status]
        code = detail.code if isinstance(detail, Message) else ""
        problem = Problem(type="about:blank", title=title, status=status, code=code, detail=detail)
        response = jsonify(problem)
        response.mimetype = "application/problem+json"
    else:
        response = make_response(render_template("error.html", status=status, detail=detail))
    response.status_code = status
    return response
