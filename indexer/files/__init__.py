"""A user's file or upload as bytes, text, lines or JSON objects, streamed."""

import io
import re
import zlib
from codecs import BOM_UTF8
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, NoReturn, TextIO

import orjson

from indexer import progress
from indexer.files.lines import BLANK_LINES, cut_lines
from indexer.files.unpacking import CHUNK_BYTES, DAMAGE, ChunkStream, members, unpack
from indexer.limits import LIMITS, MEGABYTE, Limits
from indexer.messages import Message
from indexer.problems import InputError, LimitError

_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "big5", "cp1252"]
_CELLS_SAMPLED = 200
_UNDECODED = re.compile("[\udc80-\udcff]")
_CELLS_TO_LINES = bytes.maketrans(b",;\t", b"\n\n\n")


class _DamageError(InputError):
    """A break in a packed file."""


class BadRow(NamedTuple):
    """A row that could not be used, and why."""

    file: str
    line: int
    reason: str

    @property
    def message(self) -> Message:
        return Message("in_file", **self._asdict())


OnBadRow = Callable[[BadRow], None]
# Takes any number of notes.
OnNote = Callable[..., None]


def refuse(row: BadRow) -> NoReturn:
    """The default for a bad row: stop."""
    raise InputError(row.message)


@dataclass(frozen=True)
class InputFile:
    """A file on disk or an upload's bytes, plain or compressed. It can be read more than once.

    With `member`, it is the one file of that path in an archive.
    """

    content: Path | bytes
    encoding: str | None = None
    upload_name: str = "the upload"
    limits: Limits = LIMITS
    show_progress: bool = False
    member: bytes | None = None

    @property
    def name(self) -> str:
        is_path = isinstance(self.content, Path) and self.member is None
        return str(self.content) if is_path else self.upload_name

    @property
    def size(self) -> int:
        return len(self.content) if isinstance(self.content, bytes) else self.content.stat().st_size

    @property
    def most_unpacked(self) -> int:
        is_upload = isinstance(self.content, bytes)
        return self.limits.upload_bytes if is_upload else self.limits.unpacked_bytes

    @cached_property
    def head(self) -> bytes:
        """The first megabyte, unpacked, by which a format is recognised."""
        head = b""
        with closing(self._chunks(show_progress=False)) as chunks:
            head = next(chunks, b"")
            # A break in the file is reported when the reader gets there, after the good rows.
            with suppress(_DamageError):
                while len(head) < MEGABYTE and (chunk := next(chunks, b"")):
                    head += chunk
        return head

    @property
    def is_empty(self) -> bool:
        return len(self.head) < MEGABYTE and not self.head.removeprefix(BOM_UTF8).strip()

    @cached_property
    def text_head(self) -> str:
        return self.head.decode(self._codec, "ignore").removeprefix("\ufeff")

    @property
    def encoding_notes(self) -> list[str]:
        """A few bytes may fit several old encodings, so the user hears which was chosen."""
        if self.encoding or self._codec.lower().startswith("utf"):
            return []
        return [Message("encoding_chosen", file=self.name, codec=self._codec)]

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        """The unpacked bytes. The stream cannot seek."""
        self._refuse_a_bomb()
        with closing(self._chunks(self.show_progress)) as chunks:
            yield io.BufferedReader(ChunkStream(chunks), CHUNK_BYTES)

    @contextmanager
    def text(self, errors: str = "strict") -> Iterator[TextIO]:
        """The text without a byte-order mark, its line ends unchanged as `csv` wants them."""
        codec = self._codec
        try:
            with self.binary() as stream:
                text = io.TextIOWrapper(stream, codec, errors, newline="")
                if self.head[:4].decode(codec, "ignore").startswith("\ufeff"):
                    text.read(1)
                yield text
        except UnicodeError as error:
            raise InputError("mixed_encoding", file=self.name, codec=codec) from error

    def lines(
        self,
        on_bad_row: OnBadRow = refuse,
        errors: str = "surrogateescape",
        blank: re.Pattern[str] = BLANK_LINES,
    ) -> Iterator[tuple[int, str]]:
        """Each line's number and its text with its line end. Unreadable ones are reported.

        Many `blank` lines in a row may come as one.
        """
        limit = self.limits.line_characters
        with self.text(errors) as text:
            for number, line in cut_lines(text, limit, blank):
                if line is None:
                    reason = Message("line_too_long", limit=limit)
                    on_bad_row(BadRow(self.name, number, reason))
                elif not line.isascii() and _UNDECODED.search(line):
                    reason = Message("line_not_decoded", codec=self._codec)
                    on_bad_row(BadRow(self.name, number, reason))
                else:
                    # Files joined with `cat` keep their byte-order marks.
                    yield number, line.removeprefix("\ufeff")

    def json_lines(self, on_bad_row: OnBadRow = refuse) -> Iterator[tuple[int, dict[str, Any]]]:
        """Each line's number and its JSON object. Blank lines are passed over."""
        for number, line in self.lines(on_bad_row):
            if line.isspace():
                continue
            try:
                record = parse_json_line(line)
            except InputError as error:
                on_bad_row(BadRow(self.name, number, error.message))
            else:
                yield number, record

    def members(self) -> Iterator["InputFile"]:
        """The files in an archive of several, or else this one. Small ones are held in memory."""
        found, first = self._members(), list[InputFile]()
        # Whoever reads it says what is wrong with it, after the rows before the break.
        with suppress(InputError):
            first.extend(islice(found, 1))
            # Looking past a large file would unpack all of it.
            first.extend(islice(found, not any(each.member for each in first)))
        is_parted = len(first) > 1 or any(each.member for each in first)
        yield from chain(first, found) if is_parted else [self]

    def _members(self) -> Iterator["InputFile"]:
        (stream, _), most, unpacked = self._open(), self.limits.upload_bytes, 0
        try:
            with stream:
                for path, pieces in members(stream):
                    if path is None:
                        return
                    content = io.BufferedReader(ChunkStream(pieces)).read(most)
                    self._check_size(unpacked := unpacked + len(content), stream.tell())
                    named = replace(self, upload_name=f"{self.name}/{InputFile(path).text_head}")
                    if len(content) == most:
                        yield replace(named, member=path)
                    elif content.strip():
                        yield replace(named, content=content, show_progress=False)
        except DAMAGE as error:
            raise _DamageError("damaged_file", file=self.name, cause=error) from error

    @cached_property
    def _codec(self) -> str:
        if self.encoding:
            try:
                "".encode(self.encoding)
            except (LookupError, ValueError) as error:
                raise InputError("unknown_encoding", encoding=self.encoding) from error
            return self.encoding
        import chardet

        # Plain English is the same in all of them, and would outvote a sheet's few Chinese cells.
        telling = filterfalse(bytes.isascii, self.head.translate(_CELLS_TO_LINES).splitlines())
        cells = b"\n".join(islice(telling, _CELLS_SAMPLED))
        found = chardet.detect(cells, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
        return found["encoding"] or "utf-8"

    def _chunks(self, show_progress: bool) -> Generator[bytes, None, None]:
        stream, size = self._open()
        label = Path(self.name).name
        advance, shown, unpacked = None, 0, 0
        try:
            with stream, ExitStack() as bar:
                for chunk in unpack(stream, self.member):
                    unpacked, position = unpacked + len(chunk), stream.tell()
                    self._check_size(unpacked, position)
                    # Readers sample the head of a file, often more than once, and need no bar.
                    if show_progress and unpacked > MEGABYTE:
                        advance = advance or bar.enter_context(
                            progress.task("file", size, name=label)
                        )
                        advance(position - shown)
                        shown = position
                    yield chunk
        except DAMAGE as error:
            raise _DamageError("damaged_file", file=self.name, cause=error) from error

    def _refuse_a_bomb(self) -> None:
        """Unpacking is far quicker than parsing, so a suspect file is first only unpacked."""
        is_suspect = len(self.head) >= MEGABYTE and (
            len(zlib.compress(self.head, 1)) * self.limits.unpacked_ratio < 2 * len(self.head)
        )
        if is_suspect:
            with suppress(_DamageError):
                deque(self._chunks(show_progress=False), maxlen=0)

    def _open(self) -> tuple[BinaryIO, int]:
        if isinstance(self.content, bytes):
            return io.BufferedReader(io.BytesIO(self.content)), len(self.content)
        try:
            if self.content.exists() and not self.content.is_file():
                raise InputError("not_a_file", file=self.name)
            return self.content.open("rb", CHUNK_BYTES), self.content.stat().st_size
        except OSError as error:
            raise InputError("unreadable_file", file=self.name, cause=error.strerror) from error

    def _check_size(self, unpacked: int, packed: int) -> None:
        """A real dump unpacks to a few times its size, however large; a bomb to far more."""
        limit = self.most_unpacked
        if isinstance(self.content, Path):
            limit = max(limit, self.limits.unpacked_ratio * packed)
        if unpacked > limit:
            raise LimitError("unpacks_too_far", file=self.name, limit=limit // MEGABYTE)


def parse_json_line(line: str) -> dict[str, Any]:
    """The JSON object on one line. The error's message suits a `BadRow`."""
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        if error.msg == "unexpected end of data":
            raise InputError("row_cut_short") from error
        raise InputError("not_json_at", cause=error.msg, column=error.colno) from error
    if not isinstance(record, dict):
        raise InputError("not_an_object")
    return record
