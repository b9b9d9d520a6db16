"""Options that several commands share."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="The file's encoding, if not the one that its content suggests.",
)
