"""`baikelink comments`: one comment, or a file of them."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from baikelink.commands.batches import check_one_or_many, file_options, run_and_report
from baikelink.commands.options import FILE, json_option
from baikelink.commands.output import note, print_json, print_table, say
from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.comments import ThreadResult, link_thread
from indexer.files import InputFile
from xref.results import Mention

if TYPE_CHECKING:
    from baikelink.jobs.findings.report import Report


@click.command()
@click.argument("text", required=False)
@click.option("--article", metavar="TEXT", default="", help="The article that is commented on.")
@click.option("--subject", metavar="ID", default="", help="The entry that the comments are about.")
@file_options("`comment` or `text`", several=True)
@click.option(
    "--posts", type=FILE, multiple=True, help="A file of the posts that the comments answer."
)
@click.option("--thread-column", metavar="NAME", help="The column that groups rows into threads.")
@click.option(
    "--article-column",
    "article_columns",
    metavar="NAME",
    multiple=True,
    help="The column of the article. Repeat it for a headline and a body.",
)
@click.option(
    "--counts", type=FILE, help="Where to count mentions by entity. By default, beside the output."
)
@click.option(
    "--mentions", type=FILE, help="Where to write one row a mention, to pivot or correct."
)
@click.option("--report", type=FILE, help="Where to write an .html report that opens offline.")
@json_option
@click.pass_obj
def comments(
    settings: Settings,
    text: str | None,
    article: str,
    subject: str,
    source: tuple[Path, ...],
    posts: tuple[Path, ...],
    output: Path | None,
    column: str | None,
    encoding: str | None,
    thread_column: str | None,
    article_columns: tuple[str, ...],
    counts: Path | None,
    mentions: Path | None,
    report: Path | None,
    as_json: bool,
) -> None:
    """Find who and what a Chinese comment, TEXT, is about.

    Crawlers' exports are read as they are. Another sheet's rows are grouped by a `thread` or
    `article` column, and JSON Lines may hold whole threads. If a file's run is interrupted, run
    the same command again.

    \b
    Examples:
      baikelink comments "冯导说得对，她演得一般" --article "范冰冰错失金马影后被冯小刚怼"
      baikelink comments --input comments.xlsx --output linked.xlsx
      baikelink comments --input c.csv --posts p.csv --output out.xlsx --report out.html
      baikelink comments --input threads.jsonl --output linked.jsonl
    """
    check_one_or_many(text, source, output)
    if source and output:
        from baikelink.jobs.batches.comment_files import CommentOutputs, link_comment_files
        from baikelink.jobs.sheets.comment_columns import Asked
        from baikelink.jobs.sheets.comments import Sources

        files, post_files = (
            [InputFile(path, encoding) for path in dict.fromkeys(each)] for each in (source, posts)
        )
        sources = Sources(
            files, post_files, Asked(column, thread_column, article_columns), article, subject
        )
        outputs = CommentOutputs(output, counts, mentions, report)
        run_and_report(partial(link_comment_files, settings, sources, outputs, _render), as_json)
        return
    if posts or mentions or report:
        raise click.UsageError("--posts, --mentions and --report go with --input and --output.")
    if not (text and text.strip()):
        raise click.UsageError("The comment is empty.")

    thread = {"article": article, "comments": [{"text": text}]}
    result = link_thread(
        Home(settings).linkers(), thread | ({"subject": subject} if subject else {})
    )
    if as_json:
        print_json(result)
        return
    if found := result["comments"][0]["mentions"]:
        print_table(
            ["Mention", "Span", "Type", "Score", "Entity", "Sense", "English", "Id"],
            (row for mention in found for row in _rows(mention, result)),
        )
    else:
        say("No mentions found. Common nouns are not marked.")
    for notice in result["notices"]:
        note(notice)


def _render(report: "Report") -> str:
    from webapp.report import render_report

    return render_report(report)


def _rows(mention: Mention, result: ThreadResult) -> list[list[str]]:
    """A plural mention has a row for each of its entities."""
    where = [mention["text"], f"{mention['start']}-{mention['end']}", mention["type"] or ""]
    scores = {candidate["id"]: candidate["score"] for candidate in mention["candidates"]}
    rows = []
    for entity in mention["entities"]:
        card = result["entities"][entity]
        english = card["english"]["title"] if card["english"] else ""
        rows.append(
            [*where, f"{scores[entity]:.2f}", card["title"], card["sense"], english, entity]
        )
    return rows or [[*where, f"{mention['nil_score']:.2f}", "NIL (no entry)"]]
