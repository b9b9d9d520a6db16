"""Printing. Results go to stdout, all else to stderr, and users' text is never markup."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from indexer.messages import PLAIN

worded = PLAIN.over(Path(__file__).with_name("wording.toml"))

# An escape sequence in a title or a dump could repaint the terminal.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_UNWRAPPED = 10_000


def say(text: str = "") -> None:
    click.echo(_printable(text))


def note(*texts: str) -> None:
    for text in texts:
        click.echo(_printable(text), err=True)


def print_json(value: object) -> None:
    """Indented for a terminal, and on one line for a program."""
    click.echo(json.dumps(value, ensure_ascii=False, indent=2 if sys.stdout.isatty() else None))


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Fits the terminal; in a pipe, each row stays on one line."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, show_header=any(headers))
    for header in headers:
        table.add_column(Text(header), overflow="fold")
    for row in rows:
        table.add_row(*(Text(_printable(str(cell))) for cell in row))
    console = Console(width=None if sys.stdout.isatty() else _UNWRAPPED)
    with console.capture() as drawn:
        console.print(table)
    click.echo("\n".join(line.rstrip() for line in drawn.get().splitlines()))


def _printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", worded(text))
