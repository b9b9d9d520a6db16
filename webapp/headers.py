"""The headers that tell a browser what our replies may load, and who may frame them."""

from flask import Response

FRAMEABLE = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'"
)
_NOT_FRAMEABLE = FRAMEABLE + "; frame-ancestors 'none'"


def protect(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", _NOT_FRAMEABLE)
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response


def allow_any_origin(response: Response) -> Response:
    response.headers["Access-Control-Allow-Origin"] = "*"
    response.headers["Access-Control-Allow-Headers"] = "*"
    return response
