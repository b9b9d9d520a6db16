"""An import of any kind, for every front."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, Literal, TypedDict, get_args

from baikelink.home.folder import Home
from baikelink.jobs.importing.paths import input_files
from baikelink.jobs.importing.report import ImportReport
from indexer.dumps.field_map import FieldMap
from indexer.files import InputFile, OnBadRow
from indexer.problems import InputError
from indexer.store.history import SIDES

ImportKind = Literal[
    "baike",
    "wikipedia",
    "links",
    "langlinks",
    "glossary",
    "headlines",
    "aliases",
    "mentions",
    "corrections",
]


class ImportResult(TypedDict):
    """`id` is null if it only repeated an import. `errors` name the files that broke off."""

    id: int | None
    shapes: list[str]
    read: int
    changed: int
    merged: int
    skipped: int
    bad: int
    total: int
    bad_rows: list[dict[str, Any]]
    notices: list[str]
    conflicts: list[dict[str, Any]]
    errors: list[str]


@dataclass(frozen=True)
class Wanted:
    """`field_map` and `limit` are for articles. `names` stand for the paths in the history."""

    kind: ImportKind
    paths: Sequence[Path]
    encoding: str | None = None
    field_map: FieldMap = field(default_factory=dict)
    limit: int | None = None
    names: Sequence[str] = ()

    def opened(self, announce: OnBadRow) -> tuple[Iterable[InputFile], ImportReport]:
        if self.kind not in get_args(ImportKind):
            raise InputError("unknown_import_kind", kinds=get_args(ImportKind))
        if (self.field_map or self.limit) and self.kind not in SIDES:
            raise InputError("only_for_articles")
        names = self.names or [str(path.resolve()) for path in self.paths]
        report = ImportReport(announce, self.kind, names)
        return input_files(self.paths, self.encoding, report), report


def run_import(home: Home, wanted: Wanted, announce: OnBadRow = lambda _row: None) -> ImportResult:
    files, report = wanted.opened(announce)
    _importer(wanted)(home, files, report)
    store, kind = home.own, wanted.kind
    return ImportResult(
        id=report.id,
        shapes=report.shapes,
        read=report.read,
        changed=report.changed,
        merged=report.merged,
        skipped=report.skipped,
        bad=report.bad,
        total=store.corrections.count(["mention"])
        if kind == "mentions"
        else len(getattr(store, kind)),
        bad_rows=[row._asdict() for row in report.bad_rows],
        notices=report.all_notices,
        conflicts=[conflict._asdict() for conflict in report.conflicts],
        errors=report.errors,
    )


def _importer(wanted: Wanted) -> Callable[[Home, Iterable[InputFile], ImportReport], None]:
    """Loaded late, as each brings readers of its own."""
    if wanted.kind == "baike" or wanted.kind == "wikipedia":
        from baikelink.jobs.importing.articles import import_articles

        return partial(
            import_articles, side=wanted.kind, field_map=wanted.field_map, limit=wanted.limit
        )
    module = import_module(f"baikelink.jobs.importing.{wanted.kind}")
    importer: Callable[..., None] = getattr(module, f"import_{wanted.kind}")
    return importer
