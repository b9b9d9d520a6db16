"""Which outputs hold only the answers, by their names."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from baikelink.jobs.mappings.same_as import n_triples, sssom, turtle
from baikelink.jobs.mappings.tbx import tbx
from clal.results import LinkResult

Format = Callable[[Iterable[LinkResult]], Iterator[str]]

_BY_ENDING: dict[str, Format] = {".tbx": tbx, ".nt": n_triples, ".ttl": turtle, ".sssom.tsv": sssom}


def mapping_format(path: Path) -> Format | None:
    return next((each for end, each in _BY_ENDING.items() if path.name.lower().endswith(end)), None)
