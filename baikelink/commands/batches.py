"""What `link` and `comments` share when they take a file."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from baikelink.commands.options import FILE, encoding_option
from baikelink.commands.output import note, print_json, say, worded

if TYPE_CHECKING:
    from baikelink.jobs.batches.runner import Summary

Command = TypeVar("Command", bound=Callable[..., Any])


def file_options(
    default_column: str, outputs: str = ".csv, .tsv, .xlsx or .jsonl", *, several: bool = False
) -> Callable[[Command], Command]:
    source = click.option(
        "--input",
        "source",
        type=FILE,
        multiple=several,
        help="A list, CSV, workbook or JSON file to link." + " Repeat it for several." * several,
    )
    output = click.option("--output", type=FILE, help=f"A {outputs} to write.")
    column = click.option(
        "--column", metavar="NAME", help=f"The column to link, if not {default_column}."
    )
    return lambda command: source(output(column(encoding_option(command))))


def check_one_or_many(text: str | None, source: object, output: Path | None) -> None:
    if bool(source) != bool(output):
        raise click.UsageError("--input and --output go together.")
    if (text is None) != bool(source):
        raise click.UsageError("Give either one text, in quotes, or --input and --output.")


def run_and_report(batch: Callable[[Callable[[str], None]], "Summary"], as_json: bool) -> None:
    """`batch` is given the function that takes its notices."""
    notices: list[str] = []

    def notify(text: str) -> None:
        notices.append(worded(text))
        note(text)

    counts, paths, more = batch(notify)
    total, outputs = sum(counts.values()), list(map(str, paths))
    if as_json:
        print_json(
            {"rows": total, "statuses": counts, **more, "outputs": outputs, "notices": notices}
        )
    else:
        rows = f"{total:,} row{'' if total == 1 else 's'}"
        say(f"{rows}: " + ", ".join(f"{count:,} {status}" for status, count in counts.items()))
        if changes := more.get("changes"):
            say(
                "Since the earlier output: "
                + ", ".join(f"{n:,} {what}" for what, n in changes.items())
            )
        say(f"Wrote {', '.join(outputs)}")
