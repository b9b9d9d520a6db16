"""`baikelink build`."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from baikelink.commands.options import json_option
from baikelink.commands.output import print_json, say
from baikelink.home.settings import Settings
from indexer.embeddings.settings import EmbeddingSettings


def _embedding_options(command: Callable[..., None]) -> Callable[..., None]:
    for setting in reversed(fields(EmbeddingSettings)):
        choices = setting.metadata.get("choices")
        command = click.option(
            "--" + setting.name.replace("_", "-"),
            type=click.Choice(choices) if choices else type(setting.default),
            help=f"{setting.metadata['help']} [default: {setting.default}]",
        )(command)
    return command


@click.command()
@click.option("--full", is_flag=True, help="Learn the vectors anew, however little has changed.")
@_embedding_options
@json_option
@click.pass_obj
def build(settings: Settings, full: bool, as_json: bool, **embedding_options: Any) -> None:
    """Index what was imported, and switch to the new build in one step.

    Unchanged work is not done again. The options set how entity embeddings are learned,
    and last until you give others.

    \b
    Examples:
      baikelink build
      baikelink build --method skipgram --min-links 10
    """
    from baikelink.home.folder import Home
    from baikelink.jobs.building import build_home

    given = {name: value for name, value in embedding_options.items() if value is not None}
    status = build_home(Home(settings), full=full, **given)
    if as_json:
        print_json(status)
        return
    counts = status["counts"]
    done = "Built" if status["written"] else "Already built:"
    say(f"{done} {counts['baike']:,} Baike entries and {counts['wikipedia']:,} English articles.")
    for line in [*status["notices"], f"Next: {status['next']}"]:
        say(line)
