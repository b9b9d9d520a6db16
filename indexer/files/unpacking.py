"""Streaming the content of gzip, bzip2, xz, zip and tar files, recognised by their first bytes."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Generator, Iterator
from itertools import islice
from typing import Any

# zipfile raises RuntimeError for a password or a compression method that it lacks.
DAMAGE = (
    EOFError,
    OSError,
    RuntimeError,
    lzma.LZMAError,
    tarfile.TarError,
    zipfile.BadZipFile,
    zlib.error,
)
CHUNK_BYTES = 64 * 1024

_BZIP2 = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)")
_UTF8_NAME = 0x800
_TAR_MARK = slice(257, 262)
# Spark and Hadoop start their markers, logs and unfinished work with an underscore. A browser saves
# a page's pictures in a folder beside it.
_NOT_DATA = re.compile(
    r"(^|/)(\.[^./]|__MACOSX/|(README|LICEN[CS]E)[^/]*$|(Thumbs\.db|desktop\.ini)$"
    r"|_(SUCCESS|FAILED|(common_)?metadata|(committed|started)_[^/]*)$"
    r"|_(temporary|logs|spark_metadata|delta_log)/)|(\.crc|_\$folder\$)$|百科_files/"
    r"|\.(css|js|png|jpe?g|gif|svg|webp|ico|woff2?|ttf)(\.download|\.下载)?$",
    re.IGNORECASE,
)
_WORKBOOK_PARTS = ("[Content_Types].xml", "META-INF/manifest.xml", "content.xml")


class ChunkStream(io.RawIOBase):
    """A readable file over pieces of bytes."""

    def __init__(self, chunks: Iterator[bytes]) -> None:
        self._chunks = chunks
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._rest = self._rest or memoryview(next(self._chunks, b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


def is_data(path: str) -> bool:
    """Whether a file, by its path inside a folder or an archive, is more than a by-product."""
    return not _NOT_DATA.search(path)


def unpack(stream: Any, only: bytes | None = None) -> Generator[bytes, None, None]:
    """The content of a buffered stream, in pieces. An archive's data files follow one another."""
    piece = b"\n"
    found = members(stream)
    for _, pieces in islice((m for m in found if m[0] == only), 1) if only else found:
        if not piece.endswith(b"\n"):
            yield b"\n"
        for piece in pieces:
            yield piece


def members(stream: Any) -> Iterator[tuple[bytes | None, Iterator[bytes]]]:
    """An archive's data files, with their paths. Any other file is its own, with no path."""
    if stream.peek(4).startswith(b"PK\x03\x04"):
        archive = zipfile.ZipFile(stream)
        # A workbook is a zip file too, and is read whole.
        if set(archive.namelist()).isdisjoint(_WORKBOOK_PARTS):
            yield from _zip_members(archive)
            return
        stream.seek(0)
    stream = _decompressed(stream)
    if stream.peek(_TAR_MARK.stop)[_TAR_MARK] == b"ustar":
        yield from _tar_members(stream)
    else:
        yield None, _pieces(stream)


def _decompressed(stream: Any) -> Any:
    start = stream.peek(10)
    if start.startswith(b"\x1f\x8b"):
        return gzip.open(stream)
    if _BZIP2.match(start):
        return bz2.open(stream)
    return lzma.open(stream) if start.startswith(b"\xfd7zXZ\x00") else stream


def _pieces(stream: Any) -> Iterator[bytes]:
    # Unlike read, read1 hands over what precedes a break in the file.
    return iter(lambda: stream.read1(CHUNK_BYTES), b"")


def _zip_members(archive: zipfile.ZipFile) -> Iterator[tuple[bytes, Iterator[bytes]]]:
    for member in archive.infolist():
        if not member.is_dir() and is_data(member.filename):
            with archive.open(member) as stream:
                # Without the flag, a name is in the code page of whoever packed it.
                name = member.filename.encode("utf-8" if member.flag_bits & _UTF8_NAME else "cp437")
                yield name, _pieces(_decompressed(stream))


def _tar_members(stream: Any) -> Iterator[tuple[bytes, Iterator[bytes]]]:
    with tarfile.open(fileobj=stream, mode="r|") as archive:
        for member in archive:
            if member.isfile() and is_data(member.name):
                yield os.fsencode(member.name), _pieces(_decompressed(archive.extractfile(member)))
    # Only padding is left, but reading it checks the file's checksum.
    while stream.read(CHUNK_BYTES):
        pass
