"""`download langlinks`: fetching Wikimedia's dumps whole, however often the line drops."""

import hashlib
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import requests
from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from baikelink.home.folder import Home
from baikelink.home.settings import variable
from baikelink.jobs.importing.running import ImportResult, Wanted, run_import
from clal.online.wikipedia import user_agent
from indexer import progress
from indexer.files import OnBadRow
from indexer.problems import BaikelinkError, BusyError

_DUMPS = "https://dumps.wikimedia.org"
# Both hold the same pairs, and Chinese Wikipedia's are a fifth of the size.
_WIKIS = ("zhwiki", "enwiki")
_TABLES = ("langlinks", "page")
_CHUNK_BYTES = 16 * 1024
_TIMEOUT_SECONDS = 60
RETRY_SECONDS = (1.0, 2.0, 4.0)


class _Dump(NamedTuple):
    """The dated address comes first, as `latest` moves on while a new dump is being made."""

    name: str
    addresses: list[str]
    algorithm: str
    checksum: str


def download_langlinks(home: Home, announce: OnBadRow = lambda _row: None) -> ImportResult:
    """Until they are imported the files wait in the user's cache, so the home never has a part."""
    folder = user_cache_path("baikelink", appauthor=False)
    folder.mkdir(parents=True, exist_ok=True)
    root = (variable("DUMPS_URL") or _DUMPS).rstrip("/")
    try:
        with FileLock(folder / "download.lock", blocking=False), requests.Session() as session:
            session.headers.update(
                {"User-Agent": user_agent(variable("CONTACT")), "Accept-Encoding": "identity"}
            )
            dumps = _dumps(session, root)
            paths = [folder / f"{dump.checksum}-{dump.name}" for dump in dumps]
            for stale in set(folder.glob("*.sql.gz")) - set(paths):
                stale.unlink()
            for dump, path in zip(dumps, paths, strict=True):
                _fetch(session, dump, path)
            wanted = Wanted("langlinks", paths, names=[dump.name for dump in dumps])
            result = run_import(home, wanted, announce)
            for path in paths:
                path.unlink()
            return result
    except Timeout:
        raise BusyError("download_running") from None
    except requests.RequestException as error:
        # The address may hold a password, and the exception quotes it.
        status = error.response is not None and f"HTTP {error.response.status_code}"
        cause, host = status or type(error).__name__, urlsplit(root).hostname or root
        raise BaikelinkError("download_failed", host=host, cause=cause) from None


def _dumps(session: requests.Session, root: str) -> list[_Dump]:
    for wiki in _WIKIS:
        for algorithm in ("sha1", "md5"):
            listing = f"{root}/{wiki}/latest/{wiki}-latest-{algorithm}sums.txt"
            reply = session.get(listing, timeout=_TIMEOUT_SECONDS)
            if reply.status_code != HTTPStatus.NOT_FOUND:
                reply.raise_for_status()
            if len(dumps := list(_listed(reply.text, root, wiki, algorithm))) == len(_TABLES):
                return dumps
    raise BaikelinkError("dumps_not_listed", host=urlsplit(root).hostname or root)


def _listed(sums: str, root: str, wiki: str, algorithm: str) -> Iterator[_Dump]:
    for table in _TABLES:
        if line := re.search(rf"^([\da-f]+) +\*?{wiki}-(\w+)-{table}\.sql\.gz\s*$", sums, re.M):
            days = dict.fromkeys([line[2], "latest"])
            addresses = [f"{root}/{wiki}/{day}/{wiki}-{day}-{table}.sql.gz" for day in days]
            yield _Dump(f"{wiki}-{line[2]}-{table}.sql.gz", addresses, algorithm, line[1])


def _fetch(session: requests.Session, dump: _Dump, path: Path) -> None:
    path.touch()
    if _is_whole(dump, path):
        return
    failures = 0
    while True:
        had = path.stat().st_size
        try:
            _fetch_rest(session, dump, path)
            break
        except requests.RequestException:
            failures = 0 if path.stat().st_size > had else failures + 1
            if failures == len(RETRY_SECONDS):
                raise
            time.sleep(RETRY_SECONDS[failures])
    if not _is_whole(dump, path):
        path.unlink()
        raise BaikelinkError("wrong_checksum", name=dump.name)


def _fetch_rest(session: requests.Session, dump: _Dump, path: Path) -> None:
    had = path.stat().st_size
    for address in dump.addresses:
        headers = {"Range": f"bytes={had}-"} if had else {}
        reply = session.get(address, headers=headers, stream=True, timeout=_TIMEOUT_SECONDS)
        if reply.status_code != HTTPStatus.NOT_FOUND:
            break
    with reply:
        if reply.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return
        reply.raise_for_status()
        # A mirror may ignore the range, and send it all again.
        had *= reply.status_code == HTTPStatus.PARTIAL_CONTENT
        total = None
        with suppress(KeyError, ValueError):
            total = had + int(reply.headers["Content-Length"])
        with (
            path.open("ab" if had else "wb") as file,
            progress.task("file", total, name=dump.name) as advance,
        ):
            advance(had)
            for chunk in reply.iter_content(_CHUNK_BYTES):
                advance(file.write(chunk))


def _is_whole(dump: _Dump, path: Path) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, dump.algorithm).hexdigest() == dump.checksum
