"""Every failure becomes problem+json for a program, or a page for a person."""

from flask import Flask, Response, jsonify, make_response, render_template, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge
from werkzeug.http import HTTP_STATUS_CODES

from indexer.limits import MEGABYTE
from indexer.messages import Message
from indexer.problems import BaikelinkError
from webapp.context import site
from webapp.language import gettext
from webapp.schemas import Problem

_FOR_PROGRAMS = ("/api/", "/reconcile", "/healthz", "/readyz")


def install(app: Flask) -> None:
    app.register_error_handler(BaikelinkError, _expected)
    app.register_error_handler(RequestEntityTooLarge, _too_large)
    app.register_error_handler(HTTPException, _refused)


def _expected(error: BaikelinkError) -> Response:
    return _problem(error.http_status, error.message)


def _too_large(_error: RequestEntityTooLarge) -> Response:
    message = gettext("The request is larger than %(size)g MB. Split it, or use the command line.")
    return _problem(413, message % {"size": site().limits.upload_bytes / MEGABYTE})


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
