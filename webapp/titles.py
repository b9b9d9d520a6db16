"""A whole sheet of titles, uploaded or pasted."""

from collections import Counter

from flask import Blueprint, Response, render_template, request

from baikelink.jobs.sheets.title_tables import title_table
from baikelink.jobs.sheets.titles import TitleSheet
from indexer.problems import InputError
from webapp.access import access
from webapp.context import linkers, site
from webapp.uploads import Upload, download_table, pasted_lines

blueprint = Blueprint("titles", __name__)

_SHOWN_ROWS = 500


def given_titles() -> tuple[Upload, TitleSheet]:
    if not (upload := Upload.from_form()):
        if not (lines := pasted_lines("titles")):
            raise InputError("no_titles_given")
        site().limits.check("batch_titles", len(lines))
        upload = Upload.of_lines("titles.csv", "title", lines)
    return upload, TitleSheet(upload.open(), upload.column)


@blueprint.post("/")
def page() -> str | Response:
    upload, sheet = given_titles()
    linked = sheet.link_whole(linkers)
    if suffix := request.form.get("download"):
        rows = title_table(linked.columns, sheet.title_column, linked.rows)
        return download_table(upload.name, suffix, rows)
    results = [result for _, result in linked.rows]
    return render_template(
        "titles.html",
        upload=upload,
        notices=linked.notices,
        shown=results[:_SHOWN_ROWS],
        counts=Counter(result["status"] for result in results),
        may_review=access() == "allowed",
    )
