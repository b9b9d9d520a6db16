"""Linking a file of titles into the file that the user named."""

import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, get_args

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.batches.ledger import Ledger
from baikelink.jobs.batches.runner import Summary, run_batch
from baikelink.jobs.exports import Notify, Outputs, is_json_lines, saving
from baikelink.jobs.mappings.formats import mapping_format
from baikelink.jobs.sheets.changes import Comparison
from baikelink.jobs.sheets.rows import Answered, SheetRow
from baikelink.jobs.sheets.title_columns import ContextColumns
from baikelink.jobs.sheets.title_tables import LinkedTitle, title_records, title_table
from baikelink.jobs.sheets.titles import TitleSheet
from baikelink.jobs.titles import is_translated
from clal.results import Change, Direction, LinkResult
from indexer.files import InputFile
from indexer.messages import Message


def link_title_file(
    settings: Settings,
    source: InputFile,
    output: Path,
    notify: Notify,
    *,
    column: str | None = None,
    told: ContextColumns | None = None,
    direction: Direction | None = None,
    limit: int = 10,
    compare: Path | None = None,
) -> Summary:
    """`compare` is an earlier output, which may be the one that is written again."""
    for_table = bool(mapping_format(output)) or not is_json_lines(output)
    sheet = TitleSheet(source, column, direction, limit, told=told, for_table=for_table)
    comparison, counts = compare and Comparison(InputFile(compare)), Counter[str]()

    def rows(ledger: Ledger) -> Iterator[LinkedTitle]:
        linked = ledger.in_order()
        for each in comparison.marked(Home(settings).store, linked) if comparison else linked:
            counts.update([each.answer["change"] or "", "translated" * is_translated(each.answer)])
            yield each

    def write(ledger: Ledger, columns: list[str], outputs: Outputs) -> None:
        _write_titles(outputs, output, columns, sheet.title_column, rows(ledger), bool(compare))

    summary = run_batch(settings, sheet, [output], write, notify)
    if counts["translated"]:
        notify(Message("rows_translated", count=counts["translated"]))
    changes = {name: counts[name] for name in get_args(Change)} if compare else {}
    return summary._replace(counts={"changes": changes} if changes else {})


def write_results(settings: Settings, results: Iterable[LinkResult], output: Path) -> None:
    """For results that came from no file."""
    rows: Iterator[Any] = (Answered(SheetRow({"title": r["title"]}, None), r) for r in results)
    with saving(settings.home, warnings.warn) as outputs:
        _write_titles(outputs, output, ["title"], "title", rows, is_compared=False)


def _write_titles(
    outputs: Outputs,
    output: Path,
    columns: list[str],
    title_column: str,
    rows: Iterable[LinkedTitle],
    is_compared: bool,
) -> None:
    if mapping := mapping_format(output):
        with outputs.stream(output) as stream:
            stream.writelines(map(str.encode, mapping(each.answer for each in rows)))
    elif is_json_lines(output):
        outputs.records(output, title_records(title_column, rows))
    else:
        outputs.table(output, title_table(columns, title_column, rows, compared=is_compared))
