"""A whole sheet of titles, uploaded or pasted."""

from collections import Counter

from flask import Blueprint, Response, render_template, request

from baikelink.jobs.mappings.tbx import tbx
from baikelink.jobs.sheets.title_tables import title_table
from baikelink.jobs.sheets.titles import TitleSheet
from baikelink.jobs.titles import is_translated
from indexer.messages import Message
from indexer.problems import InputError
from webapp.context import linkers, site
from webapp.uploads import Upload, attachment, download_table, linked_name, pasted_lines

blueprint = Blueprint("titles", __name__)

_SHOWN_ROWS = 500


def given_titles() -> tuple[Upload, list[str]]:
    """With notes on what of the form was left out."""
    lines = pasted_lines("titles")
    if upload := Upload.from_form():
        return upload, [Message("pasted_left_out")] if lines else []
    if not lines:
        raise InputError("no_titles_given")
    site().limits.check("batch_titles", len(lines))
    return Upload.of_lines("titles.csv", "title", lines), []


@blueprint.post("/")
def page() -> str | Response:
    upload, notes = given_titles()
    sheet = TitleSheet(upload.open(), upload.column)
    linked = sheet.link_whole(linkers)
    results = [result for _, result in linked.rows]
    if (suffix := request.form.get("download")) == "tbx":
        terms = "".join(tbx(results)).encode()
        return attachment(terms, "application/x-tbx+xml", linked_name(upload.name), suffix)
    if suffix:
        rows = title_table(linked.columns, sheet.title_column, linked.rows)
        return download_table(linked_name(upload.name), suffix, rows)
    return render_template(
        "titles.html",
        upload=upload,
        notices=[*notes, *linked.notices],
        shown=results[:_SHOWN_ROWS],
        counts=Counter("translated" if is_translated(r) else r["status"] for r in results),
    )
