"""Runs benchmarks and saves their figures."""

import json
import platform
import tempfile
import traceback
from importlib import import_module
from pathlib import Path

import click

from indexer.parallel import core_count

BY_DEFAULT = (
    *("articles", "context", "twins", "pages", "rebuild", "embeddings", "wild", "comments"),
    *("speed", "engines", "scale", "load", "volume", "costs", "kills", "corrections"),
)
ON_REQUEST = ("millions", "attentions", "weights", "comment_weights", "topic_weights")


@click.command(epilog="Names: " + ", ".join(BY_DEFAULT + ON_REQUEST))
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("names", nargs=-1, type=click.Choice(BY_DEFAULT + ON_REQUEST), metavar="[NAME]...")
@click.option("--size", multiple=True, metavar="KEY=N", help="A number for the benchmark's `run`.")
@click.option("--output", type=click.Path(path_type=Path), default=".benchmark", show_default=True)
def main(data: Path, names: tuple[str, ...], size: tuple[str, ...], output: Path) -> None:
    """Runs the named benchmarks on the DATA folder; without names, all but the last five."""
    sizes = {key: int(value) for key, _, value in (item.partition("=") for item in size)}
    machine = {"cores": core_count(), "system": platform.platform()}
    output.mkdir(parents=True, exist_ok=True)
    failed = []
    with tempfile.TemporaryDirectory(dir=output.resolve()) as scratch:
        for name in names or BY_DEFAULT:
            work = Path(scratch, name)
            work.mkdir()
            try:
                figures = import_module(f"benchmarks.{name}").run(data.resolve(), work, **sizes)
            except Exception:
                # The others take minutes each, and are still worth having.
                traceback.print_exc()
                failed.append(name)
                continue
            text = json.dumps({name: figures, "machine": machine}, indent=2, ensure_ascii=False)
            (output / f"{name}.json").write_text(text + "\n", encoding="utf-8")
            click.echo(text)
    if failed:
        raise click.ClickException("These benchmarks failed: " + ", ".join(failed))


if __name__ == "__main__":
    main()
