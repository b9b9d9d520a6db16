"""`baikelink serve`: the site, the JSON API and the OpenRefine service."""

import os

import click

from baikelink.settings import Settings
from indexer.errors import BusyError, SearchUnavailableError


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@click.option(
    "--workers",
    type=click.IntRange(min=1),
    default=min(os.cpu_count() or 1, 4),
    help="Server processes.  [default: one a core, up to 4]",
)
@click.pass_obj
def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    """Serve the site, the JSON API and the OpenRefine service.

    On any address but loopback, the review queue needs the variable BAIKELINK_TOKEN.

    \b
    Examples:
      baikelink serve
      baikelink serve --host 0.0.0.0 --port 8080
    """
    from baikelink import serving

    listener = serving.listen(host, port)
    try:
        serving.prepare(settings)
    except (BusyError, SearchUnavailableError) as error:
        click.echo(f"Not ready yet: {error}", err=True)
    shown_host = f"[{host}]" if ":" in host else host
    click.echo(f"Serving on http://{shown_host}:{listener.getsockname()[1]}/ (Ctrl-C stops it)")
    serving.serve(settings, listener, workers)
