"""The files that a user's paths stand for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from baikelink.jobs.importing.report import ImportReport
from indexer import progress
from indexer.files import InputFile
from indexer.files.unpacking import is_data
from indexer.messages import Message
from indexer.problems import InputError

_MOST_BARS = 10


def input_files(
    paths: Sequence[Path], encoding: str | None, report: ImportReport
) -> Iterator[InputFile]:
    """Raises at once for a path that does not exist."""
    return _opened(_data_files(paths, report), encoding)


def _data_files(paths: Sequence[Path], report: ImportReport) -> list[Path]:
    """A folder stands for its files. Among several, markers and empty parts are passed over."""
    found: dict[Path, str] = {}
    for path in paths:
        if not path.exists():
            raise InputError("missing_path", path=path)
        inside = (file for file in sorted(path.rglob("*")) if file.is_file())
        found |= (
            {f: f.relative_to(path).as_posix() for f in inside}
            if path.is_dir()
            else {path: path.name}
        )
    if list(found) == list(paths[:1]):
        return list(found)
    data = {path: name for path, name in found.items() if is_data(name) and not _is_empty(path)}
    passed = [name for path, name in found.items() if path not in data and "/." not in f"/{name}"]
    if passed:
        report.notice(Message("files_passed_over", passed=passed))
    return list(data)


def _is_empty(path: Path) -> bool:
    # Compressed, an empty part takes a few bytes.
    with suppress(InputError):
        return path.stat().st_size < 100 and InputFile(path).is_empty
    return False


def _opened(paths: list[Path], encoding: str | None) -> Iterator[InputFile]:
    """WikiExtractor writes thousands of small files, which share one progress bar."""
    few = len(paths) <= _MOST_BARS
    for path in paths if few else progress.track(paths, "files", len(paths)):
        yield InputFile(path, encoding, show_progress=few)
