"""A whole sheet of titles, uploaded or pasted."""

import io
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from flask import Blueprint, Response, render_template, request

from baikelink.jobs.sheets.titles import (
    SHOWN_CANDIDATES,
    link_rows,
    read_titles,
    result_rows,
    title_and_error,
)
from clal.results import LinkResult
from indexer.problems import InputError
from indexer.tables import Row, Table, write_table
from indexer.tables.table import all_columns
from indexer.text import title_key
from webapp.access import access
from webapp.context import linkers, site
from webapp.language import gettext
from webapp.uploads import Upload, download_table, pasted_lines, rows_within_limits
from webapp.validation import check_count

blueprint = Blueprint("titles", __name__)

_SHOWN_ROWS = 500


@dataclass(frozen=True)
class LinkedSheet:
    upload: Upload
    table: Table
    rows: list[Row]
    results: list[LinkResult]

    @classmethod
    def of(cls, upload: Upload) -> "LinkedSheet":
        table = read_titles(upload.open(), upload.column)
        rows = rows_within_limits(table, site().limits.batch_titles, "titles")
        if not rows:
            raise InputError(gettext("The file has no titles in it."))
        titles = [title_and_error(row, table.keys[0]) for row in rows]
        results = link_rows(linkers().articles, titles, SHOWN_CANDIDATES)
        return cls(upload, table, rows, list(map(_slim, results)))

    def download(self, suffix: str, decisions: Mapping[str, list[str]]) -> Response:
        """`decisions` fill the `confirmed` column, so that another home can import them."""
        confirmed = {title: " | ".join(ids) or "none" for title, ids in decisions.items()}
        linked = (
            (row.cells, result, confirmed.get(correction_title(result), ""))
            for row, result in zip(self.rows, self.results, strict=True)
        )
        columns = all_columns(self.table.columns, (row.cells for row in self.rows))
        rows = result_rows(columns, self.table.keys[0], linked)
        return download_table(self.upload.name, suffix, rows)


def _slim(result: LinkResult) -> LinkResult:
    """Without what neither the page nor a download shows, which is nearly all of its size."""
    result["article"] = None
    for candidate in result["candidates"]:
        candidate["features"], candidate["summary"] = {}, ""
    return result


def correction_title(result: LinkResult) -> str:
    """Where a decision is kept: under the article, unless the title is only a section of it."""
    if result["status"] == "error" or result["direction"] != "en-zh":
        return ""
    if title_key(result["title"]) == title_key(result["resolved_title"]):
        return result["resolved_title"]
    subject = linkers().articles.forward.resolver.resolve(result["title"])
    return subject.asked if subject.section else subject.title


def given_titles() -> Upload:
    if upload := Upload.from_form():
        return upload
    if not (lines := pasted_lines("titles")):
        raise InputError(gettext("Choose a file, or paste titles, one a line."))
    check_count(lines, site().limits.batch_titles, "titles")
    stream = io.BytesIO()
    write_table(stream, "csv", [[line] for line in ["title", *lines]])
    return Upload("titles.csv", stream.getvalue())


@blueprint.post("/")
def page() -> str | Response:
    sheet = LinkedSheet.of(given_titles())
    if suffix := request.form.get("download"):
        return sheet.download(suffix, {})
    return render_template(
        "titles.html",
        sheet=sheet,
        notices=[*linkers().title_notices(), *sheet.table.notes],
        shown=sheet.results[:_SHOWN_ROWS],
        counts=Counter(result["status"] for result in sheet.results),
        may_review=access() == "allowed",
    )
