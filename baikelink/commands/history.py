"""`baikelink imports` and `merges`: what the home has taken in, and taking it out again."""

import click

from baikelink.commands.options import json_option
from baikelink.commands.output import print_json, print_table, say
from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.importing.history import list_imports, list_merges, remove_import, undo_merge

_SHOWN_FILES = 3


@click.group()
def imports() -> None:
    """List your imports, or take one out.

    \b
    Examples:
      baikelink imports list
      baikelink imports remove 3
    """


@click.group()
def merges() -> None:
    """List the twin entries that were merged, or part two of them again.

    \b
    Examples:
      baikelink merges list
      baikelink merges undo 12
    """


@imports.command("list")
@click.option("--entry", metavar="ID", help="Only those that gave this Baike entry.")
@json_option
@click.pass_obj
def show_imports(settings: Settings, entry: str | None, as_json: bool) -> None:
    """Show each import with its files, date and counts, the oldest first."""
    found = list_imports(Home(settings), entry)
    if as_json:
        print_json(found)
    elif not found:
        say("Nothing has been imported yet.")
    else:
        rows = (
            [
                *(each["id"], each["kind"], each["date"][:10]),
                *(f"{each['read']:,}", f"{each['changed']:,}"),
                " | ".join(
                    each["files"][:_SHOWN_FILES] + ["…"] * bool(each["files"][_SHOWN_FILES:])
                ),
            ]
            for each in found
        )
        print_table(["Id", "Kind", "Date", "Read", "Changed", "Files"], rows)


@imports.command()
@click.argument("identifier", metavar="ID")
@json_option
@click.pass_obj
def remove(settings: Settings, identifier: str, as_json: bool) -> None:
    """Take out an import, and restore what it replaced. Your corrections are kept."""
    removed = remove_import(home := Home(settings), identifier)
    if as_json:
        print_json(removed)
        return
    say(f"Removed import {removed['id']} ({removed['kind']}, {removed['date'][:10]}).")
    say("The starter set answers." if home.on_starter else "Next: baikelink build")


@merges.command("list")
@json_option
@click.pass_obj
def show_merges(settings: Settings, as_json: bool) -> None:
    """Show each merge: the entry, and the id that now leads to it."""
    found = list_merges(Home(settings))
    if as_json:
        print_json(found)
    elif not found:
        say("No twins have been merged.")
    else:
        rows = ([m["id"], m["title"], m["baike_id"], m["twin_id"], m["date"][:10]] for m in found)
        print_table(["Id", "Title", "Entry", "Twin", "Date"], rows)


@merges.command()
@click.argument("identifier", metavar="ID")
@click.pass_obj
def undo(settings: Settings, identifier: str) -> None:
    """Make two entries of a merged one again, each as its own files gave it."""
    parted = undo_merge(Home(settings), identifier)
    say(f"{parted['title']} is {parted['baike_id']} and {parted['twin_id']} again.")
    say("Next: baikelink build")
