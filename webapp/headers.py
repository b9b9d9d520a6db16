"""The headers that tell a browser what our replies may load, and who may frame them."""

from flask import Response, request

from webapp.access import is_trusted_origin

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


def allow_trusted_origins(response: Response) -> Response:
    response.vary.add("Origin")
    if request.origin and is_trusted_origin(request.origin):
        response.headers["Access-Control-Allow-Origin"] = request.origin
        response.headers["Access-Control-Allow-Headers"] = "*"
    return response
