"""`baikelink link`: one title, or a file of them."""

from functools import partial
from pathlib import Path
from typing import get_args

import click

from baikelink.commands.batches import check_one_or_many, file_options, run_and_report
from baikelink.commands.options import FILE, json_option
from baikelink.commands.output import note, print_json, print_table, say
from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.titles import is_translated, link_title, search_url, with_context
from clal.results import AGAINST, REASONS, Direction, LinkResult
from indexer.files import InputFile
from indexer.limits import LIMITS
from indexer.messages import Message

_VERDICTS = {
    "matched": "the first candidate can be trusted",
    "review": "check the candidates before you use one",
    "no_match": "no entry seems to be about this",
    "ambiguous": "this title has several meanings; link one of them",
}
_SOURCES: dict[str | None, str] = {
    "glossary": "your glossary",
    "language_link": "Wikipedia's language links",
}


@click.command()
@click.argument("title", required=False)
@file_options("`title`", ".csv, .tsv, .xlsx, .jsonl, .tbx, .nt, .ttl or .sssom.tsv")
@click.option(
    "--direction",
    type=click.Choice(get_args(Direction)),
    help="By default, each title's script decides.",
)
@click.option("--translation", metavar="TEXT", help="Your own translation of the title.")
@click.option(
    "--context", metavar="TEXT", help="A sentence or description that says what is meant."
)
@click.option("--type", "kind", metavar="NAME", help="What it is: person, place, work and so on.")
@click.option("--translation-column", metavar="NAME", help="The column of your translations.")
@click.option("--context-column", metavar="NAME", help="The column of sentences or descriptions.")
@click.option("--type-column", metavar="NAME", help="The column of types.")
@click.option(
    "--compare", type=FILE, metavar="OLD", help="An earlier output, to mark what changed."
)
@click.option(
    "--review", is_flag=True, help="With --compare, put the changed rows in a review queue."
)
@click.option(
    "--limit",
    type=click.IntRange(1, LIMITS.candidates),
    default=10,
    show_default=True,
    help="The most candidates for a title.",
)
@json_option
@click.pass_obj
def link(
    settings: Settings,
    title: str | None,
    source: Path | None,
    output: Path | None,
    column: str | None,
    encoding: str | None,
    direction: Direction | None,
    translation: str | None,
    context: str | None,
    kind: str | None,
    translation_column: str | None,
    context_column: str | None,
    type_column: str | None,
    compare: Path | None,
    review: bool,
    limit: int,
    as_json: bool,
) -> None:
    """Find the Baike entry for an English TITLE or URL, or the article for a Chinese one.

    A file keeps its rows and columns. If its run is interrupted, run the same command again.

    \b
    Examples:
      baikelink link "Fan Bingbing"
      baikelink link 范冰冰 --json
      baikelink link --input terms.xlsx --column English --output linked.xlsx
      baikelink link --input terms.xlsx --output terms.tbx
      baikelink link --input titles.csv --output new.csv --compare old.csv
    """
    check_one_or_many(title, source, output)
    columns = translation_column, context_column, type_column
    if review and not (
        compare
        and output
        and output.suffix.lower() in (".csv", ".tsv", ".xlsx")
        and ".sssom" not in output.suffixes
    ):
        raise click.UsageError("--review goes with --compare, and an output that is a table.")
    if source and output:
        from baikelink.jobs.batches.title_files import link_title_file
        from baikelink.jobs.sheets.title_columns import ContextColumns

        if translation or context or kind:
            raise click.UsageError(
                "--translation, --context and --type are for one title; a file has columns."
            )
        batch = partial(
            link_title_file, settings, InputFile(source, encoding), output, column=column
        )
        batch = partial(batch, told=ContextColumns(*columns), direction=direction, limit=limit)
        run_and_report(partial(batch, compare=compare), as_json)
        if review:
            _queue_changes(settings, output, column)
        return
    if compare or any(columns):
        raise click.UsageError("--compare and the columns go with --input and --output.")
    linkers = Home(settings).linkers()
    asked = with_context(title or "", translation, context, kind)
    result = link_title(linkers, asked, limit=limit, direction=direction)
    if as_json:
        print_json(result)
    else:
        _show(result)
        note(*result["notices"])
        is_open = result["status"] in ("no_match", "review") and result["source"] != "known"
        if is_open and not result["lookup_url"]:
            _advise(result, linkers.sample_size)


def _queue_changes(settings: Settings, output: Path, column: str | None) -> None:
    from baikelink.jobs.queues.folder import Queues
    from webapp.language import in_each_language

    queues = Queues(settings.reviews, Home(settings).linkers, in_each_language)
    queue = queues.add_changed(output, column)
    note(Message("changes_queued", count=queue.doubtful) if queue else Message("no_changes"))


def _show(result: LinkResult) -> None:
    title = result["resolved_title"] or result["title"]
    say(f"{title} → {result['translation']}" if result["translation"] else title)
    if result["lookup_url"] and not result["senses"]:
        say(f"From {_SOURCES[result['translation_source']]}. On Baike: {result['lookup_url']}")
    if is_translated(result):
        say("No stored entry is about this, so the term was not checked against Baike.")
        return
    if result["source"] == "known":
        say(f"{result['status']}: from your corrections")
    else:
        say(f"{result['status']}: {_VERDICTS[result['status']]}")
    for sense in result["senses"]:
        say(f"  {sense}")
    if candidates := result["candidates"]:
        say()
        print_table(
            ["Score", "Title", "Sense", "Id"],
            (
                [f"{each['score']:.2f}", each["title"], each["sense"], each["id"]]
                for each in candidates
            ),
        )
        if result["status"] in ("matched", "review"):
            say(f"\n{candidates[0]['title']}: {candidates[0]['url']}")
            if reasons := [REASONS[code] for code in candidates[0]["reasons"]]:
                say("Why: " + "; ".join(reasons))
        if doubts := [AGAINST[code] for code in candidates[0]["against"]]:
            say(f"Against {candidates[0]['title']}: " + "; ".join(doubts))
    if result["suggestions"]:
        say(f"\nDid you mean: {' | '.join(result['suggestions'])}")


def _advise(result: LinkResult, sample_size: int | None) -> None:
    if address := search_url(result):
        say(f"\nLook it up (unchecked): {address}")
    if sample_size is not None:
        say(
            f"This home holds only the starter sample of {sample_size:,} Baike entries. "
            "`baikelink download langlinks` gives most titles' Chinese terms; to match entries, "
            "run `baikelink import baike FILE`, then `baikelink build`."
        )
