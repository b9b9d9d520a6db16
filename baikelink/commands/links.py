"""`baikelink links`: the known links, which override the ranker."""

from pathlib import Path

import click

from baikelink.commands.options import FILE, json_option
from baikelink.commands.output import note, print_json, print_table, say
from baikelink.home.folder import Home
from baikelink.jobs import corrections
from baikelink.jobs.exports import encode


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
    ctx.obj = Home(ctx.obj)


@links.command("list")
@json_option
@click.pass_obj
def list_links(home: Home, as_json: bool) -> None:
    """Show each title with its Baike entries."""

    def name(reference: str) -> str:
        title, is_stored = corrections.entry_title(home, reference)
        return title if is_stored else f"{title} (not imported)".strip()

    known = list(home.own.links)
    if as_json:
        print_json([link._asdict() for link in known])
    elif known:
        rows = ([t, corrections.as_cell(ids), " | ".join(map(name, ids))] for t, ids in known)
        print_table(["Title", "Id", "Entry"], rows)
    else:
        say("You have no corrections yet. Add some with `baikelink import links FILE`.")


@links.command()
@click.argument("file", type=FILE, required=False)
@click.pass_obj
def export(home: Home, file: Path | None) -> None:
    """Write a .csv, .tsv, .xlsx or .jsonl FILE that `import links` reads, or print JSON Lines."""
    if file:
        say(f"Wrote {corrections.export_links(home, file, note):,} to {file}")
        return
    for link in home.own.links:
        click.echo(encode(link._asdict()))


@links.command()
@click.argument("titles", metavar="TITLE...", nargs=-1, required=True)
@click.pass_obj
def remove(home: Home, titles: tuple[str, ...]) -> None:
    """Forget these English titles' links, so that the ranker answers again."""
    say(f"Removed {' | '.join(corrections.remove_links(home, titles))}")
