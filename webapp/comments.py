"""The comments page: who and what each comment is about."""

import json
from importlib.resources import files
from itertools import islice
from typing import Any

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from indexer.errors import BaikelinkError, InputError
from webapp.context import linkers, site
from webapp.highlights import Highlights
from webapp.language import gettext
from webapp.pair import entry_url
from webapp.uploads import Upload, download_json, download_table, pasted_lines
from webapp.validation import check_count
from xref.reports import comment_table, count_table
from xref.results import ThreadResult
from xref.sheets import CommentSheet

blueprint = Blueprint("comments", __name__)

_EXAMPLES: dict[str, Any] = json.loads(files("webapp").joinpath("examples.json").read_bytes())


@blueprint.route("/comments", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    article, comments = _typed_thread()
    upload = Upload.from_form()
    form = {"article": article, "comments": "\n".join(comments)}
    if request.method != "POST" and not comments:
        return _render(form)
    try:
        sheet = _sheet(upload, article) if upload else None
        threads = sheet.threads() if sheet else [{"article": article, "comments": comments}]
        download = request.form.get("download")
        results = _link(threads, explain=not download)
    except BaikelinkError as error:
        return _render(form, error=str(error)), error.http_status
    if download:
        return _download(download, upload.name if upload else "comments", results, sheet)
    only_entity = request.form.get("entity", "")
    return _render(
        form,
        upload=upload,
        notes=sheet.table.notes if sheet else [],
        linked=Highlights.of(results, only_entity),
        only_entity=only_entity,
        model=results[0]["model"],
    )


def _typed_thread() -> tuple[str, list[str]]:
    """The article and the comments: from the form, an example or a Baike entry."""
    if request.method == "POST":
        return request.form.get("article", ""), pasted_lines("comments")
    if name := request.args.get("example"):
        example = _EXAMPLES.get(name) or abort(404)
        return example["article"], example["comments"]
    if entry_id := request.args.get("entry"):
        entry = linkers().articles.store.baike.get(entry_id) or abort(404)
        return f"{entry.title}\n{entry.lead}"[: site().limits.article_characters], []
    return "", []


def _sheet(upload: Upload, article: str) -> CommentSheet:
    """A sheet past the limit is refused without reading the rest."""
    sheet, most = CommentSheet(upload.open(), upload.column, article), site().limits.batch_comments
    check_count(list(islice(sheet, most + 1)), most, "comments")
    return sheet


def _link(threads: list[Any], explain: bool) -> list[ThreadResult]:
    comments = [comment for thread in threads for comment in thread["comments"]]
    if not comments:
        raise InputError(gettext("Paste at least one comment, or choose a file."))
    check_count(comments, site().limits.batch_comments, "comments")
    return [linkers().comments.link(thread, explain=explain) for thread in threads]


def _download(
    kind: str, name: str, results: list[ThreadResult], sheet: CommentSheet | None
) -> Response:
    if kind == "json":
        return download_json(name, results[0] if len(results) == 1 else results)
    if kind == "counts":
        return download_table("entities", "csv", count_table(results))
    return download_table(name, kind, comment_table(results, sheet))


def _render(form: dict[str, str], **shown: Any) -> str:
    sample = "linked" in shown and bool(linkers().sample_size)
    return render_template(
        "comments.html", form=form, examples=_EXAMPLES, entry_url=entry_url, sample=sample, **shown
    )
