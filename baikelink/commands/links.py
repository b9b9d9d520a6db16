"""`baikelink links`: the known links, which override the ranker."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from baikelink.commands.options import FILE, json_option
from baikelink.commands.output import note, print_json, print_table, say
from baikelink.home.settings import Settings
from indexer.problems import InputError

if TYPE_CHECKING:
    from baikelink.home.folder import Home

_NO_COUNTERPART = "none"


@click.group()
@click.pass_context
def links(ctx: click.Context) -> None:
    """List, export or remove your corrections. `baikelink import links` adds them.

    \b
    Examples:
      baikelink links list
      baikelink links export corrections.csv
      baikelink links remove "Mercury (planet)"
    """
    from baikelink.home.folder import Home

    settings: Settings = ctx.obj
    ctx.obj = Home(settings)


@links.command("list")
@json_option
@click.pass_obj
def list_links(home: "Home", as_json: bool) -> None:
    """Show each title with its Baike entries."""
    from baikelink.home import starter

    baike, known = home.store.baike, list(home.own.links)

    def name(reference: str) -> str:
        entry = baike.get(starter.as_id(baike, reference))
        sample = starter.entry(reference)
        return entry.title if entry else f"{sample.title if sample else ''} (not imported)".strip()

    if as_json:
        print_json([link._asdict() for link in known])
    elif known:
        rows = ([title, _ids(ids), " | ".join(map(name, ids))] for title, ids in known)
        print_table(["Title", "Id", "Entry"], rows)
    else:
        say("You have no corrections yet. Add some with `baikelink import links FILE`.")


@links.command()
@click.argument("file", type=FILE, required=False)
@click.pass_obj
def export(home: "Home", file: Path | None) -> None:
    """Write a .csv, .tsv, .xlsx or .jsonl FILE that `import links` reads, or print JSON Lines."""
    from baikelink.jobs.exports import encode, is_json_lines, saving
    from baikelink.jobs.sheets.titles import CONFIRMED

    known = list(home.own.links)
    if file is None:
        for link in known:
            click.echo(encode(link._asdict()))
        return
    with saving(home.folder, note) as outputs:
        if is_json_lines(file):
            outputs.records(file, (link._asdict() for link in known))
        else:
            rows = ([title, _ids(ids)] for title, ids in known)
            outputs.table(file, [["title", CONFIRMED], *rows])
    say(f"Wrote {len(known):,} to {file}")


@links.command()
@click.argument("titles", metavar="TITLE...", nargs=-1, required=True)
@click.pass_obj
def remove(home: "Home", titles: tuple[str, ...]) -> None:
    """Forget these English titles' links, so that the ranker answers again."""
    with home.writing():
        stored = [_stored_title(home, title) for title in titles]
        home.own.links.remove(stored)
    say(f"Removed {' | '.join(dict.fromkeys(stored))}")


def _stored_title(home: "Home", title: str) -> str:
    """Letter case matters only where it tells two known titles apart."""
    alike = [link.title for link in home.own.links.like(title)]
    if title in alike:
        return title
    if len(alike) == 1:
        return alike[0]
    advice = f"Did you mean {' or '.join(alike)}?" if alike else "See `baikelink links list`."
    raise InputError(f"{title!r} is not a known link, so nothing was removed. {advice}")


def _ids(baike_ids: list[str]) -> str:
    return " | ".join(baike_ids) or _NO_COUNTERPART
