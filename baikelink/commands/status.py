"""`baikelink status`."""

import click

from baikelink.commands.options import json_option
from baikelink.commands.output import print_json, print_table, say
from baikelink.home.settings import Settings

_COUNTED = {
    "baike": "Baike entries",
    "wikipedia": "Wikipedia articles",
    "links": "Known links",
    "langlinks": "Language links",
    "headlines": "Headlines",
    "aliases": "Aliases",
    "glossary": "Glossary terms",
}
_SHOWN = {
    "build": "Build",
    "search": "Search engine",
    "article_model": "Article model",
    "comment_model": "Comment model",
    "format": "Format version",
}


@click.command()
@json_option
@click.pass_obj
def status(settings: Settings, as_json: bool) -> None:
    """Show what the home holds, and the next command to run.

    \b
    Example:
      baikelink --home ./my-home status
    """
    from baikelink.home.folder import Home
    from baikelink.jobs.status import home_status

    report = home_status(Home(settings))
    if as_json:
        print_json(report)
        return
    counts = [(label, f"{report['counts'][table]:,}") for table, label in _COUNTED.items()]
    facts = [(label, report[name]) for name, label in _SHOWN.items()]
    print_table(("", ""), [("Home", report["home"]), *counts, *facts])
    for line in ["", *report["notices"], f"Next: {report['next']}"]:
        say(line)
