"""Sending documents to a search server, so that none is lost unnoticed."""

import time

from indexer.messages import Message
from indexer.search.clients import RefusedError, Server, reason_in
from indexer.search.fields import Document

_BUSY = (429, 502, 503, 504)
_PAUSES = (0, 0.1, 0.5, 2, 5, 15)


def send_documents(server: Server, index: str, documents: list[Document]) -> None:
    """Retries what a busy server turns away, and reports any other rejection."""
    for pause in _PAUSES:
        time.sleep(pause)
        documents, reason = _turned_away(server, index, documents)
        if not documents:
            return
    raise server.unavailable(Message("search_busy", count=len(documents), reason=reason or "429"))


def _turned_away(
    server: Server, index: str, documents: list[Document]
) -> tuple[list[Document], str]:
    lines = b"".join(b'{"index":{"_id":"%d"}}\n%s\n' % document for document in documents)
    path = f"/{index}/_bulk?filter_path=items.*.status,items.*.error"
    try:
        items = [item["index"] for item in server.change("POST", path, lines)["items"]]
    except RefusedError as error:
        if error.status in _BUSY:
            return documents, error.reason
        raise
    failed = [pair for pair in zip(documents, items, strict=True) if pair[1]["status"] >= 300]
    if rejected := [item for _, item in failed if item["status"] not in _BUSY]:
        reason = reason_in(rejected[0])
        raise server.unavailable(Message("search_rejected", count=len(rejected), reason=reason))
    return [document for document, _ in failed], reason_in(failed[0][1]) if failed else ""
