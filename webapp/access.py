"""Who may write: this machine's own browser, or whoever holds the token."""

import hashlib
import hmac
import ipaddress
from typing import Literal
from urllib.parse import urlsplit

from flask import request
from werkzeug.wrappers import Response

from webapp.context import site

Access = Literal["allowed", "needs_token", "off"]

_COOKIE = "baikelink-review"
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "via")


def access() -> Access:
    reviewing = site().reviewing
    if reviewing is None:
        return "off"
    if not reviewing.token:
        return "allowed" if _is_local() else "off"
    bearer = request.authorization.token if request.authorization else None
    proofs = (request.cookies.get(_COOKIE, ""), _proof(bearer or ""))
    return "allowed" if any(map(_proves_token, proofs)) else "needs_token"


def sign_in(response: Response, token: str) -> bool:
    """Lets this browser write from now on, if the token is right."""
    proof = _proof(token.strip())
    if right := _proves_token(proof):
        response.set_cookie(_COOKIE, proof, secure=request.is_secure, httponly=True, samesite="Lax")
    return right


def is_cross_site() -> bool:
    """Whether another site's page sent the request. Pages cannot forge these two headers."""
    if relation := request.headers.get("Sec-Fetch-Site"):
        return relation not in ("same-origin", "none")
    return request.origin is not None and request.origin.partition("://")[2] != request.host


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_local() -> bool:
    # A proxy opens a loopback server to others, and a foreign Host means DNS rebinding.
    proxied = any(name.lower().startswith(_PROXY_HEADERS) for name, _value in request.headers)
    return not proxied and is_loopback(urlsplit(f"//{request.host}").hostname or "")


def _proof(token: str) -> str:
    """What the cookie holds in place of the token."""
    return hmac.new(token.encode(), _COOKIE.encode(), hashlib.sha256).hexdigest()


def _proves_token(proof: str) -> bool:
    reviewing = site().reviewing
    token = reviewing.token if reviewing else ""
    return bool(token) and hmac.compare_digest(proof.encode(), _proof(token).encode())
