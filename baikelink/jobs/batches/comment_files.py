"""Linking files of comments into the files that the user named."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from baikelink.home.settings import Settings
from baikelink.jobs.batches.ledger import Ledger
from baikelink.jobs.batches.runner import Summary, run_batch
from baikelink.jobs.exports import Notify, Outputs, is_json_lines
from baikelink.jobs.findings.report import Report, report_of
from baikelink.jobs.sheets.comment_tables import comment_table, count_table, thread_json
from baikelink.jobs.sheets.comments import CommentSheet, Sources, Tally
from baikelink.jobs.sheets.mention_table import mention_table, other_sheets
from indexer.messages import Message
from indexer.problems import InputError


class CommentOutputs(NamedTuple):
    """The counts are always written, by default beside the `rows`."""

    rows: Path
    counts: Path | None = None
    mentions: Path | None = None
    report: Path | None = None


def link_comment_files(
    settings: Settings,
    sources: Sources,
    wanted: CommentOutputs,
    render: Callable[[Report], str],
    notify: Notify,
) -> Summary:
    """`render` makes the report's page."""
    output, counts, mentions, report = wanted
    # day.jsonl keeps its whole name, as day.counts.csv belongs to day.csv.
    suffix = f"{output.suffix}.counts.csv" if is_json_lines(output) else f".counts{output.suffix}"
    counts = counts or output.with_suffix(suffix)
    for table in filter(None, (counts, mentions)):
        is_json_lines(table)
    if report and report.suffix.lower() not in (".html", ".htm"):
        raise InputError("report_not_html", path=report)
    sheet, tallies = CommentSheet(sources), list[Tally]()

    def write(ledger: Ledger, columns: list[str], outputs: Outputs) -> None:
        outputs.table(counts, count_table(ledger))
        if mentions:
            outputs.table(mentions, mention_table(ledger, sources.article))
        if report:
            notices: list[str] = next((answer["notices"] for answer in ledger.answers()), [])
            with outputs.stream(report) as stream:
                stream.write(render(report_of(sheet, ledger, notices)).encode())
        if is_json_lines(output):
            with outputs.stream(output) as stream:
                for head, members in ledger.by_group():
                    stream.writelines(thread_json(head, sources.article, members))
                    stream.write(b"\n")
        else:
            rows = comment_table(columns, ledger.in_order())
            outputs.table(output, rows, other_sheets(ledger, sources.article))
        tallies.append(Tally.of(stored.row for stored in ledger.rows()))

    paths = [path for path in (output, counts, mentions, report) if path]
    summary = run_batch(settings, sheet, paths, write, notify)
    for note in tallies[0].notes:
        notify(note)
    if sheet.has_long_ids and any(p.suffix.lower() in (".csv", ".tsv") for p in summary.outputs):
        notify(Message("long_ids_in_csv"))
    return summary._replace(counts=tallies[0]._asdict())
