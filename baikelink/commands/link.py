"""`baikelink link`: one title, or a file of them."""

from functools import partial
from pathlib import Path
from typing import get_args

import click

from baikelink.commands.batches import check_one_or_many, file_options, run_and_report
from baikelink.commands.options import json_option
from baikelink.commands.output import note, print_json, print_table, say
from baikelink.home.settings import Settings
from baikelink.jobs.titles import lookup_url
from clal.results import AGAINST, REASONS, Direction, LinkResult
from indexer.limits import LIMITS

_VERDICTS = {
    "matched": "the first candidate can be trusted",
    "review": "check the candidates before you use one",
    "no_match": "no entry seems to be about this",
    "ambiguous": "this title has several meanings; link one of them",
}


@click.command()
@click.argument("title", required=False)
@file_options("`title`")
@click.option(
    "--direction",
    type=click.Choice(get_args(Direction)),
    help="By default, each title's script decides.",
)
@click.option("--translation", metavar="TEXT", help="Your own translation of the title.")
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
    """
    check_one_or_many(title, source, output)
    if source and output:
        from baikelink.jobs.batches.files import link_title_file

        if translation:
            raise click.UsageError("--translation is for one title, not for a file.")
        batch = partial(link_title_file, settings, source, output, direction=direction, limit=limit)
        run_and_report(partial(batch, column=column, encoding=encoding), as_json)
        return
    from baikelink.home.folder import Home
    from baikelink.jobs.titles import link_title

    linkers = Home(settings).linkers()
    result = link_title(
        linkers, title or "", limit=limit, translation=translation, direction=direction
    )
    if as_json:
        print_json(result)
    else:
        _show(result)
        if result["status"] in ("no_match", "review") and result["source"] != "known":
            _advise(result, linkers.sample_size)


def _show(result: LinkResult) -> None:
    title = result["resolved_title"] or result["title"]
    say(f"{title} → {result['translation']}" if result["translation"] else title)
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
    for notice in result["notices"]:
        note(notice)


def _advise(result: LinkResult, sample_size: int | None) -> None:
    if address := lookup_url(result):
        say(f"\nLook it up (unchecked): {address}")
    if sample_size is not None:
        say(
            f"This home holds only the starter sample of {sample_size:,} Baike entries. "
            "Add your own with `baikelink import baike FILE`, then `baikelink build`."
        )
