"""Requests to Elasticsearch or OpenSearch, each through its own client, with our errors."""

import os
import ssl
from collections.abc import Callable
from http.client import responses
from typing import Any

import orjson
import urllib3

from indexer.messages import Message
from indexer.problems import SearchUnavailableError
from indexer.search.settings import ClusterSettings

# Takes the method, the path, the body, its subtype and a timeout. Gives the status and the reply.
Send = Callable[[str, str, bytes | None, str, float], tuple[int, Any]]

_WRITE_SECONDS = 120
_CONNECTIONS = 32
_LONGEST_REASON = 600


class RefusedError(SearchUnavailableError):
    """The server answered with an HTTP error."""

    @property
    def status(self) -> int:
        return int(self.message.values["status"])

    @property
    def reason(self) -> str:
        return str(self.message.values["reason"])


def reason_in(reply: Any) -> str:
    """The server's own words for an error, with those of its first cause."""
    if isinstance(reply, bytes | str):
        try:
            reply = orjson.loads(reply)
        except orjson.JSONDecodeError:
            return ""
    error = reply.get("error") or reply.get("message") if isinstance(reply, dict) else None
    if not isinstance(error, dict):
        return str(error or "")[:_LONGEST_REASON]
    parts = (error, error.get("caused_by"), *error.get("root_cause", [])[:1])
    reasons = (part.get("reason") or part.get("type") for part in parts if isinstance(part, dict))
    return ": ".join(dict.fromkeys(filter(None, reasons)))[:_LONGEST_REASON]


class Server:
    """Connects at the first request of each process, as a forked worker cannot share sockets."""

    def __init__(self, settings: ClusterSettings) -> None:
        self.settings = settings
        self._headers = {"authorization": settings.authorization} if settings.authorization else {}
        self._clients: dict[int, Send] = {}

    def ask(self, method: str, path: str, body: Any = None) -> Any:
        """A request that someone is waiting for."""
        return self._request(method, path, body, self.settings.timeout)

    def change(self, method: str, path: str, body: Any = None) -> Any:
        """A request of a build, which may take longer. Bytes are sent as JSON Lines."""
        return self._request(method, path, body, max(self.settings.timeout, _WRITE_SECONDS))

    def unavailable(self, problem: str) -> SearchUnavailableError:
        return SearchUnavailableError("search_unavailable", url=self.settings.url, problem=problem)

    def _request(self, method: str, path: str, body: Any, timeout: float) -> Any:
        if (send := self._clients.get(os.getpid())) is None:
            send = self._clients[os.getpid()] = self._connect()
        subtype = "x-ndjson" if isinstance(body, bytes) else "json"
        data = orjson.dumps(body) if isinstance(body, dict) else body
        status, reply = send(method, path, data, subtype, timeout)
        self._check(status, reply)
        if not isinstance(reply, dict):
            raise self.unavailable(Message("search_foreign_reply"))
        return reply

    def _check(self, status: int, reply: Any) -> None:
        if status < 300:
            return
        reason = reason_in(reply)
        is_red = "no_shard_available" in str(reply) or "all shards failed" in reason
        code = "search_red" if is_red else "search_refused"
        if status == 401:
            code, reason = "search_unauthorised", ""
        phrase = responses.get(status, "")
        raise RefusedError(code, url=self.settings.url, status=status, reason=reason or phrase)

    def _connect(self) -> Send:
        settings = self.settings
        try:
            with urllib3.PoolManager(retries=False, **self._trust()) as pool:
                reply = pool.request(
                    "GET", settings.url + "/", headers=self._headers, timeout=settings.timeout
                )
        except urllib3.exceptions.HTTPError as error:
            raise self._unreachable(error) from error
        self._check(reply.status, reply.data)
        try:
            major = int(reply.json()["version"]["number"].split(".")[0])
        except (ValueError, LookupError, TypeError) as error:
            raise self.unavailable(Message("search_unknown_product")) from error
        if reply.headers.get("x-elastic-product") == "Elasticsearch":
            return self._elasticsearch(major)
        return self._opensearch()

    def _elasticsearch(self, major: int) -> Send:
        import elasticsearch

        client = elasticsearch.Elasticsearch(
            self.settings.url,
            headers=self._headers,
            connections_per_node=_CONNECTIONS,
            max_retries=0,
            **self._trust(),
        )
        # The client would name its own version, which an older server refuses.
        media = f"application/vnd.elasticsearch+{{}}; compatible-with={min(max(major, 8), 9)}"

        def send(
            method: str, path: str, data: bytes | None, subtype: str, timeout: float
        ) -> tuple[int, Any]:
            headers = {"accept": media.format("json"), "content-type": media.format(subtype)}
            timed = client.options(request_timeout=timeout)
            try:
                return 200, timed.perform_request(method, path, headers=headers, body=data).body
            except elasticsearch.ApiError as error:
                return error.meta.status, error.body
            except elasticsearch.TransportError as error:
                raise self._unreachable(error) from error

        return send

    def _opensearch(self) -> Send:
        import opensearchpy

        client = opensearchpy.OpenSearch(
            self.settings.url,
            headers=self._headers,
            pool_maxsize=_CONNECTIONS,
            max_retries=0,
            **self._trust(),
        )

        def send(
            method: str, path: str, data: bytes | None, subtype: str, timeout: float
        ) -> tuple[int, Any]:
            headers = {"content-type": f"application/{subtype}"}
            try:
                return 200, client.transport.perform_request(
                    method, path, body=data, headers=headers, timeout=timeout
                )
            except (opensearchpy.ConnectionError, opensearchpy.SerializationError) as error:
                raise self._unreachable(error) from error
            except opensearchpy.TransportError as error:
                return int(error.status_code), error.info

        return send

    def _trust(self) -> dict[str, Any]:
        if not (self.settings.ca_file and self.settings.url.startswith("https")):
            return {}
        context = ssl.create_default_context(cafile=self.settings.ca_file)
        # From Python 3.13, strict checks reject the authority that older Elasticsearch made.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return {"ssl_context": context}

    def _unreachable(self, error: Exception) -> SearchUnavailableError:
        # The three libraries have no exception in common, but name theirs alike.
        name = type(error).__name__
        if "Timeout" in name:
            return self.unavailable(Message("search_slow"))
        if "SSL" in name or "Tls" in name:
            return self.unavailable(Message("search_tls"))
        return self.unavailable(Message("search_unreachable"))
