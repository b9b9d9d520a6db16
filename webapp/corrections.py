"""The page of every correction: to search, undo, export and import."""

from flask import Blueprint, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from baikelink.jobs.corrections import tables
from baikelink.jobs.corrections.listing import listed
from baikelink.jobs.exports import encode
from baikelink.jobs.importing.corrections import import_exports
from baikelink.jobs.importing.report import ImportReport
from indexer.problems import InputError
from indexer.store.correction import KINDS
from webapp.access import local_address, refuse_unless_writer
from webapp.context import linkers
from webapp.paging import Paging
from webapp.uploads import Upload, attachment, download_table

blueprint = Blueprint("corrections", __name__, url_prefix="/corrections")
# They hold the comments that were corrected, so reading them is no more open than writing.
blueprint.before_request(refuse_unless_writer)

_PAGE_ROWS = 100
_MOST_STEPS = 2**62


@blueprint.route("", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    store, report = linkers().store, None
    if request.method == "POST":
        if not (upload := Upload.from_form()):
            raise InputError("no_file_given")
        report = ImportReport(lambda _row: None, "corrections", [upload.name])
        import_exports(store, [upload.open()], report)
    text, shown = request.args.get("q", "").strip(), request.args.get("show", "")
    kinds = [shown] if shown in KINDS else []
    if shown == "doubted":
        every = listed(store, linkers, store.corrections.newest_first(holding=text))
        rows = [each for each in every if each.doubt]
        paging = Paging.of(len(rows), _PAGE_ROWS)
        rows = rows[paging.rows]
    else:
        paging = Paging.of(store.corrections.count(kinds, text), _PAGE_ROWS)
        found = store.corrections.newest_first(kinds, text, paging.rows.start, _PAGE_ROWS)
        rows = list(listed(store, linkers, found))
    return render_template(
        "corrections.html",
        rows=rows,
        paging=paging,
        asked={"q": text, "show": shown},
        report=report,
    )


@blueprint.get("/export")
def export() -> ResponseReturnValue:
    records = tables.records(linkers().store, "corrections")
    if (suffix := request.args.get("download", "csv")) != "jsonl":
        return download_table("corrections", suffix, tables.table("corrections", records))
    content = b"".join(encode(record) + b"\n" for record in records)
    return attachment(content, "application/jsonl", "corrections", suffix)


@blueprint.post("/undo")
def undo() -> ResponseReturnValue:
    linkers().store.corrections.undo(request.form.get("step", 0, type=int) % _MOST_STEPS)
    return redirect(local_address(request.form.get("back", "")) or url_for(".page"), 303)
