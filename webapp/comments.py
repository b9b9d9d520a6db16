"""The comments page: who and what each comment is about."""

import json
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from flask import Blueprint, Response, abort, render_template, request
from flask.typing import ResponseReturnValue

from baikelink.jobs.sheets.comment_columns import Asked
from baikelink.jobs.sheets.comment_tables import comment_table, count_table
from baikelink.jobs.sheets.comments import CommentRow, CommentSheet, grouped, thread_of
from indexer.limits import too_much
from indexer.problems import BaikelinkError, InputError
from indexer.tables.table import cell_text
from webapp.context import linkers, site
from webapp.highlights import Highlights
from webapp.language import gettext
from webapp.pair import entry_url
from webapp.uploads import Upload, download_json, download_table, pasted_lines, rows_within_limits
from webapp.validation import check_count
from xref.results import ThreadResult
from xref.threads import Allowance, check_size, parse_thread

blueprint = Blueprint("comments", __name__)

_EXAMPLES: dict[str, Any] = json.loads(files("webapp").joinpath("examples.json").read_bytes())
_SHOWN_ERRORS = 20


@blueprint.route("/comments", methods=["GET", "POST"])
def page() -> ResponseReturnValue:
    article, comments = _typed_thread()
    upload = Upload.from_form()
    form = {"article": article, "comments": "\n".join(comments)}
    if request.method != "POST" and not comments:
        return _render(form)
    try:
        sheet = _sheet(upload, article) if upload else None
        rows = _rows(sheet) if sheet else _typed_rows(comments)
        download = request.form.get("download")
        results = _link(rows, article, explain=not download)
        if download:
            columns = sheet.columns if sheet else ["comment"]
            return _download(
                download, upload.name if upload else "comments", results, columns, rows
            )
    except BaikelinkError as error:
        return _render(form, error=str(error)), error.http_status
    only_entity = request.form.get("entity", "")
    errors = list(dict.fromkeys(_errors(results)))[:_SHOWN_ERRORS]
    return _render(
        form,
        upload=upload,
        notes=[*results[0]["notices"], *(sheet.table.notes if sheet else []), *errors],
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
    articles = [upload.article_column] if upload.article_column else []
    return CommentSheet(
        upload.open(), Asked(upload.column, upload.thread_column, articles), article
    )


def _rows(sheet: CommentSheet) -> list[CommentRow]:
    rows = rows_within_limits(sheet, site().limits.batch_comments, "comments")
    return [row for row in rows if row.comment is not None or row.error]


def _typed_rows(comments: list[str]) -> list[CommentRow]:
    check_count(comments, site().limits.batch_comments, "comments")
    if comments:
        parse_thread({"comments": comments})
    return [CommentRow(0, "", {}, {"text": text}, {"comment": text}) for text in comments]


def _link(rows: list[CommentRow], article: str, explain: bool) -> list[ThreadResult]:
    """A bad row or thread gets its error, and the others are linked."""
    if not rows:
        raise InputError(gettext("Paste at least one comment, or choose a file."))
    parse_thread({"article": article, "comments": [""]})
    threads = [_checked(head, members, article) for head, members in grouped(rows)]
    check_size([thread for _, _, thread in threads])
    linker, allowance = linkers().comments, Allowance(site().limits.batch_mentions)
    results: list[Any] = []
    for head, members, thread in threads:
        linked = linker.link(thread, explain=explain, allowance=allowance)
        comments = [
            {**(row.comment or {}), "text": _text(row), "mentions": comment["mentions"]}
            | ({"error": row.error} if row.error else {})
            for row, comment in zip(members, linked["comments"], strict=True)
        ]
        results.append({**head, **linked, "comments": comments})
    return results


def _checked(
    head: dict[str, Any], rows: list[CommentRow], default_article: str
) -> tuple[dict[str, Any], list[CommentRow], dict[str, Any]]:
    article = head.get("article") or default_article
    try:
        parse_thread({"article": article, "comments": [""]})
    except InputError as error:
        article, rows = "", [row._replace(error=f"Line {row.line}: {error}") for row in rows]
    return head, rows, thread_of(article, [(row.comment, row.error) for row in rows])


def _text(row: CommentRow) -> str:
    return cell_text((row.comment or {}).get("text"))


def _errors(results: list[ThreadResult]) -> Iterator[str]:
    return (c["error"] for result in results for c in result["comments"] if "error" in c)


def _download(
    kind: str, name: str, results: list[ThreadResult], columns: list[str], rows: list[CommentRow]
) -> Response:
    if kind == "json":
        if sum(len(result["article"]) for result in results) > site().limits.upload_bytes:
            raise too_much(site().limits.upload_bytes, "characters of articles")
        return download_json(name, results[0] if len(results) == 1 else results)
    if kind == "counts":
        return download_table("entities", "csv", count_table(results))
    return download_table(name, kind, comment_table(results, columns, rows))


def _render(form: dict[str, str], **shown: Any) -> str:
    sample = "linked" in shown and bool(linkers().sample_size)
    return render_template(
        "comments.html", form=form, examples=_EXAMPLES, entry_url=entry_url, sample=sample, **shown
    )
