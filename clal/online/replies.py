"""What every JSON service's reply must be."""

from http import HTTPStatus
from typing import Any

import requests
from urllib3 import Retry
from urllib3.exceptions import InvalidHeader

from clal.online.errors import RefusedError
from indexer.messages import Message


def checked_json(reply: requests.Response, setting: str, limiting: str = "service_limiting") -> Any:
    """`setting` names the service's address, and `limiting` words its HTTP 429."""
    if reply.status_code == HTTPStatus.TOO_MANY_REQUESTS:
        raise RefusedError(Message(limiting), pause(reply), is_limit=True)
    if not reply.ok:
        raise RefusedError(Message("service_status", status_code=reply.status_code), pause(reply))
    try:
        return reply.json()
    except ValueError:
        raise RefusedError(Message("service_not_json", setting=setting), pause(reply)) from None


def pause(reply: requests.Response) -> float:
    """`Retry-After` holds seconds or a date."""
    try:
        return Retry().parse_retry_after(reply.headers.get("Retry-After", ""))
    except InvalidHeader:
        return 0
