"""How to reach a search server, and how to lay out an index on it."""

import math
import os
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar
from urllib.parse import unquote, urlsplit

from indexer.problems import InputError

Number = TypeVar("Number", int, float)

_DEFAULT_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class ClusterSettings:
    """`url` holds no secret, so it can be shown and stored. `authorization` is the header."""

    url: str
    authorization: str = field(repr=False)
    ca_file: str | None
    # None leaves a count to the server; a serverless one refuses to be told.
    shards: int | None
    replicas: int | None
    timeout: float

    @classmethod
    def from_environment(cls, search_url: str) -> "ClusterSettings":
        """Reads BAIKELINK_SEARCH_*. A user and password in the URL win over the variables."""
        url, user, password = _split_credentials(search_url)
        ca_file = _variable("CA_FILE")
        if ca_file and not Path(ca_file).is_file():
            raise InputError("missing_ca_file", ca_file=ca_file)
        return cls(
            url=url,
            authorization=_authorization(user, password),
            ca_file=ca_file if ca_file and url.startswith("https:") else None,
            shards=_number("SHARDS", int, least=1),
            replicas=_number("REPLICAS", int, least=0),
            timeout=_number("TIMEOUT", float, least=0.01) or 3,
        )


def _split_credentials(search_url: str) -> tuple[str, str, str]:
    try:
        parts = urlsplit(search_url.strip())
        port = parts.port or _DEFAULT_PORTS[parts.scheme]
        if parts.scheme not in _DEFAULT_PORTS or not parts.hostname:
            raise ValueError
        # An unescaped / ? or # in a password would move the rest of it to these parts.
        if "@" in parts.path + parts.query + parts.fragment:
            raise ValueError
    except (KeyError, ValueError):
        # The URL is not quoted, as it may hold a password.
        raise InputError("bad_search_url") from None
    host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
    url = f"{parts.scheme}://{host}:{port}{parts.path.rstrip('/')}"
    return url, unquote(parts.username or ""), unquote(parts.password or "")


def _authorization(user: str, password: str) -> str:
    if not user and (key := _variable("API_KEY")):
        return "ApiKey " + "".join(key.split())
    if user := user or _variable("USER"):
        password = password or _variable("PASSWORD")
        return "Basic " + b64encode(f"{user}:{password}".encode()).decode()
    return ""


def _variable(name: str) -> str:
    return os.environ.get(f"BAIKELINK_SEARCH_{name}", "")


def _number(name: str, kind: type[Number], *, least: Number) -> Number | None:
    if not _variable(name):
        return None
    with suppress(ValueError):
        if least <= (value := kind(_variable(name))) < math.inf:
            return value
    noun = "a whole number" if kind is int else "a number"
    raise InputError("bad_search_setting", name=name, noun=noun, least=least)
