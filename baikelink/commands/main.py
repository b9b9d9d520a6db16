"""The `baikelink` command: global settings, lazily loaded commands and how a run ends."""

import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from baikelink.commands import bars
from baikelink.commands.failures import reported

# Name: module, click object and summary. Listing the commands must not import them.
COMMANDS = {
    "link": ("link", "link", "Find the Baike entry for a title, or for a file of titles."),
    "comments": ("comments", "comments", "Link the mentions in Chinese comments."),
    "serve": ("serve", "serve", "Serve the pages and the JSON API."),
    "import": (
        "imports",
        "import_group",
        "Add articles, language links, a glossary or corrections.",
    ),
    "download": ("download", "download", "Fetch and import Wikipedia's language links."),
    "imports": ("history", "imports", "List your imports, or take one out."),
    "merges": ("history", "merges", "List the twin entries that were merged, or part two."),
    "build": ("build", "build", "Index what was imported, so that it can be linked."),
    "links": ("corrections", "links", "List, export or remove your titles' corrections."),
    "aliases": ("corrections", "aliases", "List, export or remove your aliases."),
    "corrections": ("corrections", "corrections", "List, export or undo corrections of any kind."),
    "train": ("train", "train", "Fit the linkers to your own examples."),
    "evaluate": ("evaluate", "evaluate", "Score the linkers against known answers."),
    "status": ("status", "status", "Show what the home holds and what to do next."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name, _summary = COMMANDS[cmd_name]
        command: click.Command = getattr(import_module(f"baikelink.commands.{module}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (*_, summary) in COMMANDS.items()])

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Chinese must survive a Windows code page or an ASCII locale.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="replace")
        # On Windows, click would expand a title such as `M*A*S*H` as a file pattern.
        return super().main(*args, windows_expand_args=False, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        with reported(), bars.shown():
            return super().invoke(ctx)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--home",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Where articles, corrections and builds are kept. [BAIKELINK_HOME]",
)
@click.option(
    "--search-url",
    metavar="URL",
    help="An Elasticsearch or OpenSearch server for the text index. [BAIKELINK_SEARCH_URL]",
)
@click.option(
    "--online/--offline",
    default=None,
    help="Also ask Google Translate, Wikipedia and, with a key, Baike. [BAIKELINK_ONLINE]",
)
@click.option(
    "--precision",
    type=float,
    help="How often `matched` should be right; 0.95 by default. [BAIKELINK_PRECISION]",
)
@click.version_option(package_name="baikelink")
@click.pass_context
def main(ctx: click.Context, **given: Any) -> None:
    """Link English Wikipedia articles, and mentions in Chinese comments, to Baidu Baike.

    \b
    Examples:
      baikelink link "Fan Bingbing"
      baikelink link --input titles.xlsx --output linked.xlsx
      baikelink comments "她演得真好" --article "范冰冰新片上映"
      baikelink serve
    """
    from baikelink.home.settings import Settings

    ctx.obj = Settings.from_environment(**given)
