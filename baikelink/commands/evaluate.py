"""`baikelink evaluate`."""

from pathlib import Path

import click

from baikelink.commands.options import FILE, encoding_option, json_option
from baikelink.commands.output import note, print_json, print_table
from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.training.examples import read_pairs
from indexer.files import InputFile


@click.group()
def evaluate() -> None:
    """Score a linker against known answers. Corrections never answer for it."""


@evaluate.command()
@click.argument("gold", type=FILE)
@encoding_option
@json_option
@click.pass_obj
def articles(settings: Settings, gold: Path, encoding: str | None, as_json: bool) -> None:
    """Score ranking and `matched` decisions on GOLD's titles, offline.

    \b
    Example:
      baikelink evaluate articles test.jsonl --json
    """
    from baikelink.jobs.training.articles import evaluate_articles

    home = Home(settings)
    _show(evaluate_articles(home, read_pairs(home.store, InputFile(gold, encoding), note)), as_json)


@evaluate.command()
@click.argument("gold", type=FILE)
@encoding_option
@json_option
@click.pass_obj
def embeddings(settings: Settings, gold: Path, encoding: str | None, as_json: bool) -> None:
    """Rank GOLD's Baike ids for each of its titles, by embedding cosine alone.

    \b
    Example:
      baikelink evaluate embeddings test.jsonl
    """
    from baikelink.jobs.training.articles import evaluate_embeddings

    home = Home(settings)
    _show(
        evaluate_embeddings(home, read_pairs(home.store, InputFile(gold, encoding), note)), as_json
    )


@evaluate.command()
@click.argument("gold", type=FILE)
@encoding_option
@json_option
@click.pass_obj
def comments(settings: Settings, gold: Path, encoding: str | None, as_json: bool) -> None:
    """Score the links of GOLD's labelled threads, with their spans given and found.

    \b
    Example:
      baikelink evaluate comments test.jsonl --json
    """
    from baikelink.jobs.training.comments import evaluate_comments

    domains = evaluate_comments(Home(settings), gold, encoding)
    if as_json:
        print_json(domains)
        return
    names = dict.fromkeys(name for metrics in domains.values() for name in metrics)
    rows = [(name, *(metrics.get(name, "") for metrics in domains.values())) for name in names]
    print_table(("", *domains), rows)


def _show(metrics: dict[str, float], as_json: bool) -> None:
    if as_json:
        print_json(metrics)
    else:
        print_table(("", ""), metrics.items())
