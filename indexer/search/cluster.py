"""The cluster engine: Elasticsearch or OpenSearch, with no plug-in.

Every build gets an index of its own and searches it by name, so its rows always agree with the
build's other parts. The home's alias follows the live one, for operators and their tools.

Copies of a home name the same indexes. So each copy marks those that it uses with an alias of its
own, its claim, and an index is deleted only by the last to let go of it.
"""

import hashlib
import socket
import uuid
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from indexer.messages import Message
from indexer.problems import HomeError, SearchUnavailableError
from indexer.search.bulk import send_documents
from indexer.search.clients import RefusedError, Server
from indexer.search.fields import WEIGHTS, documents, query_terms
from indexer.search.interface import Hit
from indexer.search.manifest import Manifest
from indexer.search.settings import ClusterSettings
from indexer.store.collection import Collection

_KIND = "cluster"
_TERMS = {"type": "text", "analyzer": "whitespace", "index_options": "freqs"}
_MAPPINGS = {
    "dynamic": "strict",
    "_source": {"enabled": False},
    "properties": {"row": {"type": "long", "index": False}, **dict.fromkeys(WEIGHTS, _TERMS)},
}
_WHILE_WRITING = {"refresh_interval": -1, "blocks.write": False}
# Term statistics come from all shards, so that scores do not depend on how many there are.
_SEARCH = "_search?search_type=dfs_query_then_fetch&filter_path=timed_out,_shards,hits.hits.sort"


class ClusterIndex:
    """One index on the server."""

    def __init__(self, server: Server, name: str, claim: str) -> None:
        self._server = server
        self._name = name
        self._claim = claim

    def search(self, text: str, limit: int) -> list[Hit]:
        # With the whitespace analyser, `match` is one term query a word, and has no syntax.
        clauses = [
            {"match": {field: {"query": " ".join(terms), "boost": WEIGHTS[field]}}}
            for field, terms in query_terms(text).items()
            if terms
        ]
        return self._best({"bool": {"should": clauses}}, limit) if clauses and limit > 0 else []

    def check(self) -> None:
        self._best({"match_all": {}}, 0)

    def _best(self, query: dict[str, Any], limit: int) -> list[Hit]:
        body = {
            "query": query,
            "size": limit,
            "sort": ["_score", "row"],
            "track_total_hits": False,
            "stored_fields": "_none_",
        }
        try:
            reply = self._server.ask("POST", f"/{self._name}/{_SEARCH}", body)
        except RefusedError as error:
            if error.status != 404:
                raise
            raise HomeError(
                "missing_index", url=self._server.settings.url, name=self._name
            ) from error
        shards = reply.get("_shards", {})
        if reply.get("timed_out", True) or shards.get("successful") != shards.get("total"):
            raise self._server.unavailable(Message("search_partial"))
        if self._claim:
            # An account that may only read still gets its answers.
            with suppress(SearchUnavailableError):
                self._server.ask("PUT", f"/{self._name}/_alias/{self._claim}")
            self._claim = ""
        hits = reply.get("hits", {}).get("hits", [])
        return [Hit(row, score) for score, row in (hit["sort"] for hit in hits)]


class ClusterEngine:
    """Keeps each index on the server, and its name in the folder."""

    def __init__(self, settings: ClusterSettings) -> None:
        self._settings = settings
        self._server = Server(settings)
        self.identity = f"{settings.url} with {settings.shards or 1} shards"

    def write(self, folder: Path, entries: Collection, previous: Path | None = None) -> None:
        name = f"{_alias(folder)}-{uuid.uuid4().hex[:12]}"
        # Saved first, so that `discard` finds an index that a kill left unfinished.
        Manifest(_KIND, entries.revision, name, rows=entries.last_row).save(folder)
        rows = self._start(name, _claim(folder), entries, Manifest.find(previous, _KIND))
        for batch in documents(entries, rows):
            send_documents(self._server, name, batch)
        self._server.change("POST", f"/{name}/_refresh")
        self._server.change("PUT", f"/{name}/_settings", {"index.blocks.write": True})
        count = self._server.change("GET", f"/{name}/_count")["count"]
        if count != len(entries):
            raise self._server.unavailable(
                Message("search_lost_entries", count=count, sent=len(entries))
            )

    def open(self, folder: Path) -> ClusterIndex:
        return ClusterIndex(self._server, Manifest.load(folder, _KIND).name, _claim(folder))

    def publish(self, folder: Path) -> None:
        name, alias = Manifest.load(folder, _KIND).name, _alias(folder)
        if self._settings.replicas is not None:
            replicas = {"index.number_of_replicas": self._settings.replicas}
            self._server.change("PUT", f"/{name}/_settings", replicas)
        holders = self._if_found("GET", f"/_alias/{alias}")
        actions = [{"remove": {"index": old, "alias": alias}} for old in holders if old != name]
        actions.append({"add": {"index": name, "alias": alias}})
        self._server.change("POST", "/_aliases", {"actions": actions})

    def discard(self, folder: Path) -> None:
        if not (manifest := Manifest.find(folder, _KIND)):
            return
        name, claim = manifest.name, _claim(folder)
        aliases = self._if_found("GET", f"/{name}/_alias").get(name, {}).get("aliases", {})
        if aliases.keys() <= {claim, _alias(folder)}:
            self._if_found("DELETE", f"/{name}")
        elif claim in aliases:
            self._if_found("DELETE", f"/{name}/_alias/{claim}")

    def _start(
        self, name: str, claim: str, entries: Collection, earlier: Manifest | None
    ) -> Sequence[int]:
        """Creates the index, as a clone if it can. Returns the rows that it lacks."""
        shards, settings = self._settings.shards, dict(_WHILE_WRITING)
        if shards is not None:
            settings["number_of_shards"] = shards
        if self._settings.replicas is not None:
            settings["number_of_replicas"] = 0
        index = {"settings": settings, "aliases": {claim: {}}}
        added = earlier.rows_to_add(entries) if earlier else None
        has = self._shards_of(earlier.name) if earlier and added is not None else None
        if earlier and added is not None and has and shards in (None, has):
            try:
                self._server.change("POST", f"/{earlier.name}/_clone/{name}", index)
            except RefusedError:  # A serverless one cannot clone.
                self._if_found("DELETE", f"/{name}")
            else:
                return added
        self._server.change("PUT", f"/{name}", index | {"mappings": _MAPPINGS})
        return range(1, entries.last_row + 1)

    def _shards_of(self, name: str) -> int | None:
        """None unless the index exists and all its shards answer."""
        try:
            shards = self._server.change("GET", f"/{name}/_count")["_shards"]
        except RefusedError:
            return None
        return shards["total"] if shards["successful"] == shards["total"] else None

    def _if_found(self, method: str, path: str) -> Any:
        try:
            return self._server.change(method, path)
        except RefusedError as error:
            if error.status != 404:
                raise
            return {}


def _alias(folder: Path) -> str:
    """The same for a home's indexes, which lie side by side, and different for another home's."""
    return "baikelink-" + hashlib.sha256(bytes(folder.resolve().parent)).hexdigest()[:8]


def _claim(folder: Path) -> str:
    """Differs for a copy of the home, even at the same path."""
    builds = folder.resolve().parent
    place = f"{socket.gethostname()} {builds.stat().st_ino} {_alias(folder)}"
    return "baikelink-used-by-" + hashlib.sha256(place.encode()).hexdigest()[:12]
