"""`baikelink download`."""

import click

from baikelink.commands.imports import print_result
from baikelink.commands.options import json_option
from baikelink.commands.output import note
from baikelink.home.folder import Home
from baikelink.home.settings import Settings


@click.group()
def download() -> None:
    """Fetch open data and import it.

    \b
    Example:
      baikelink download langlinks
    """


@download.command()
@json_option
@click.pass_obj
def langlinks(settings: Settings, as_json: bool) -> None:
    """Wikipedia's language links, which give a title's Chinese term with no Baike dump.

    They come from BAIKELINK_DUMPS_URL, by default Wikimedia's. If the download is cut off, run the
    same command again.
    """
    from baikelink.jobs.importing.downloads import download_langlinks

    result = download_langlinks(home := Home(settings), lambda row: note(row.message))
    print_result(home, "langlinks", result, as_json)
