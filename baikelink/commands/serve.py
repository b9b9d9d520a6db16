"""`baikelink serve`: the site, the JSON API and the OpenRefine service."""

import os

import click

from baikelink.commands import bars
from baikelink.commands.output import worded
from baikelink.home.settings import Settings
from indexer.problems import BusyError, SearchUnavailableError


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

    The review queue needs a token: the one in BAIKELINK_TOKEN or, on loopback, the one in the
    address that is printed. Behind a proxy, name the site's host in BAIKELINK_HOSTS.

    \b
    Examples:
      baikelink serve
      baikelink serve --host 0.0.0.0 --port 8080
    """
    from webapp import serving

    listener = serving.listen(host, port)
    try:
        serving.prepare(settings, bars.shown)
    except (BusyError, SearchUnavailableError) as error:
        click.echo(f"Not ready yet: {worded(error.message)}", err=True)
    shown_host = f"[{host}]" if ":" in host else host
    site, token = (
        f"http://{shown_host}:{listener.getsockname()[1]}",
        serving.own_token(settings, listener),
    )
    lines = [
        f"Serving on {site}/ (Ctrl-C stops it)",
        f"In OpenRefine, add the service {site}/reconcile",
    ]
    if token:
        lines.append(f"To import, review and correct, open {site}/review/token?token={token}")
    click.echo("\n".join(lines))
    serving.serve(settings, listener, workers, token)
