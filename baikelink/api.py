"""The Python API. It returns the same results as the commands and the JSON API."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sized
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from indexer.messages import Message
from indexer.problems import InputError
from indexer.records import validated

if TYPE_CHECKING:
    from baikelink.home.folder import Home
    from baikelink.jobs.comments import ThreadResult
    from baikelink.jobs.corrections.tables import AliasRecord, LinkRecord
    from baikelink.jobs.importing.history import ImportRecord, MergeRecord
    from baikelink.jobs.importing.running import ImportKind, ImportResult
    from clal.results import Direction, LinkResult

Frame = TypeVar("Frame")
T = TypeVar("T")
FilePath = str | os.PathLike[str]
# Hears how many rows are done, and of how many if that is known.
Progress = Callable[[int, int | None], object]


class Baikelink:
    """An open home, from `baikelink.open`. Threads may share it, and it follows new builds."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def import_files(
        self,
        kind: ImportKind,
        *paths: FilePath,
        encoding: str | None = None,
        fields: Mapping[str, str] | None = None,
        limit: int | None = None,
    ) -> ImportResult:
        """As `baikelink import KIND`. `fields` say which column holds which field."""
        from baikelink.jobs.importing.running import Wanted, run_import
        from indexer.dumps.field_map import parse_field_map

        if not all(isinstance(path, str | os.PathLike) for path in paths):
            raise InputError("paths_one_by_one")
        field_map = parse_field_map(",".join(f"{a}={b}" for a, b in (fields or {}).items()))
        wanted = Wanted(kind, list(map(Path, paths)), encoding, field_map, limit)
        result = run_import(self._home, wanted)
        if result["errors"]:
            raise InputError(Message.joined(result["errors"]))
        return result

    def download_langlinks(self) -> ImportResult:
        from baikelink.jobs.importing.downloads import download_langlinks

        return download_langlinks(self._home)

    def imports(self, entry: str | None = None) -> list[ImportRecord]:
        """Oldest first. With an entry's id, only those that gave it."""
        from baikelink.jobs.importing.history import list_imports

        return list_imports(self._home, entry)

    def remove_import(self, identifier: int) -> ImportRecord:
        """Restores what it replaced. Build afterwards."""
        from baikelink.jobs.importing.history import remove_import

        return remove_import(self._home, identifier)

    def merges(self) -> list[MergeRecord]:
        from baikelink.jobs.importing.history import list_merges

        return list_merges(self._home)

    def undo_merge(self, identifier: int) -> MergeRecord:
        from baikelink.jobs.importing.history import undo_merge

        return undo_merge(self._home, identifier)

    def build(self, *, full: bool = False) -> dict[str, Any]:
        """Returns what `baikelink build --json` prints."""
        from baikelink.jobs.building import build_home

        return build_home(self._home, full=full)

    def link(
        self,
        title: str,
        *,
        limit: int = 10,
        translation: str | None = None,
        context: str | None = None,
        type: str | None = None,
        direction: Direction | None = None,
    ) -> LinkResult:
        """Links a title or URL. Without a direction, a Chinese one is linked to English."""
        from baikelink.jobs.titles import link_title, with_context

        told = validated([translation, context, type], list[str | None])
        asked = with_context(title, *told)
        return link_title(self._home.linkers(), asked, limit=limit, direction=direction)

    def link_many(
        self,
        titles: Iterable[str | Mapping[str, Any]],
        *,
        limit: int = 10,
        direction: Direction | None = None,
        progress: Progress | bool = False,
    ) -> list[LinkResult]:
        """One result a title, in order. A bad title gets the status `error` instead of raising.

        A mapping, or a DataFrame's row, has `title` and maybe `translation`, `context` and `type`.
        """
        from baikelink.jobs.frames import TitleFrame, titles_in
        from baikelink.jobs.sheets.title_columns import ContextColumns
        from baikelink.jobs.sheets.title_rows import Linking
        from baikelink.jobs.titles import link_titles

        linkers, total = self._home.linkers(), len(titles) if isinstance(titles, Sized) else None
        results: Iterable[LinkResult]
        if hasattr(titles, "columns"):
            how = Linking(direction, limit, for_table=False, stored_first=False)
            results = TitleFrame(titles, "title", ContextColumns()).answers(linkers, how)
        else:
            results = link_titles(linkers, titles_in(titles), limit=limit, direction=direction)
        return _collected(results, total, progress)

    def link_frame(
        self,
        frame: Frame,
        column: str = "title",
        *,
        translation_column: str | None = None,
        context_column: str | None = None,
        type_column: str | None = None,
        direction: Direction | None = None,
        progress: Progress | bool = False,
    ) -> Frame:
        """A copy of a pandas DataFrame, with the columns that a batch adds."""
        from baikelink.jobs.frames import TitleFrame
        from baikelink.jobs.sheets.title_columns import ContextColumns
        from baikelink.jobs.sheets.title_rows import Linking
        from baikelink.jobs.sheets.title_tables import SHOWN_CANDIDATES

        if not (hasattr(frame, "columns") and isinstance(frame, Sized)):
            raise InputError("not_a_frame")
        told = ContextColumns(translation_column, context_column, type_column)
        titles = TitleFrame(frame, column, told)
        how = Linking(direction, SHOWN_CANDIDATES, for_table=True, stored_first=False)
        answers = titles.answers(self._home.linkers(), how)
        linked: Frame = titles.with_answers(_collected(answers, len(frame), progress))
        return linked

    def export(self, results: Iterable[LinkResult], path: FilePath) -> None:
        """Writes results in any format that `link --output` takes."""
        from baikelink.jobs.batches.title_files import write_results

        if hasattr(results, "columns"):
            raise InputError("frame_for_results")
        if isinstance(results, Mapping):
            raise InputError("one_result_for_many")
        write_results(self._home.settings, results, Path(path))

    def export_corrections(self, path: FilePath) -> int:
        """For `import_files("corrections", path)` in any home. Returns how many there are."""
        from baikelink.jobs.corrections import tables

        return tables.export(self._home, "corrections", Path(path), warnings.warn)

    def link_comments(
        self,
        comments: str | Iterable[str | Mapping[str, Any]],
        article: str | None = None,
        subject: str | None = None,
    ) -> ThreadResult:
        """Links one thread. A comment is a text, or a mapping with `text` and maybe `mentions`.

        `subject` is the id of the Baike entry that the thread is about.
        """
        from baikelink.jobs.comments import link_thread

        listed = [comments] if isinstance(comments, str) else list(comments)
        thread = {"article": article or "", "comments": listed}
        return link_thread(self._home.linkers(), thread | ({"subject": subject} if subject else {}))

    def set_link(self, title: str, baike_ids: Iterable[str | int]) -> LinkRecord:
        """Gives an English title these entries, by id or URL. With none, it has no counterpart."""
        from baikelink.jobs.corrections import tables, titles

        ids = [baike_ids] if isinstance(baike_ids, str | int) else list(baike_ids)
        given = validated({"title": title, "baike_ids": ids}, titles.GivenLink)
        return tables.link_record(titles.set_link(self._home.store, given))

    def remove_link(self, title: str) -> LinkRecord:
        """Lets the ranker answer again. Returns what was removed."""
        from baikelink.jobs.corrections import tables, titles

        return tables.link_record(*titles.remove_links(self._home.store, [validated(title, str)]))

    def set_alias(self, alias: str, entity: str | int) -> AliasRecord:
        """`entity` is an entry's id, URL or title; `none`, never to link it; or `ignore`."""
        from baikelink.jobs.corrections import mentions, tables

        given = validated({"alias": alias, "entity": entity}, mentions.GivenAlias)
        return tables.alias_record(mentions.set_alias(self._home.store, given))

    def remove_alias(self, alias: str) -> AliasRecord:
        """Returns what was removed."""
        from baikelink.jobs.corrections import mentions, tables

        removed = mentions.remove_aliases(self._home.store, [validated(alias, str)])
        return tables.alias_record(*removed)


def _collected(results: Iterable[T], total: int | None, progress: Progress | bool) -> list[T]:
    if progress is True:
        from rich.console import Console
        from rich.progress import track

        results = track(results, "Linking", total, console=Console(stderr=True))
    linked = []
    for result in results:
        linked.append(result)
        if callable(progress):
            progress(len(linked), total)
    return linked


def open(
    home: str | os.PathLike[str] | None = None,
    *,
    search_url: str | None = None,
    online: bool | None = None,
    precision: float | None = None,
) -> Baikelink:
    """What is not given comes from the BAIKELINK_ variables. An empty home serves the starter."""
    from baikelink.home.folder import Home
    from baikelink.home.settings import Settings

    return Baikelink(Home(Settings.from_environment(home, search_url, online, precision)))
