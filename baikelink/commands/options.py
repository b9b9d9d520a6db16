"""Options that several commands share."""

from pathlib import Path

import click

FILE = click.Path(dir_okay=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    help="The file's encoding, if it is not UTF-8, UTF-16 or GB18030.",
)


def check_one_or_many(text: str | None, source: Path | None, output: Path | None) -> None:
    """`link` and `comments` take either one text, or a file to read and a file to write."""
    if (source is None) != (output is None):
        raise click.UsageError("--input and --output go together.")
    if (text is None) == (source is None):
        raise click.UsageError("Give either one text, in quotes, or --input and --output.")
