"""Retrains the shipped encoder: `python -m clal.encoder --help`."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from clal.encoder.examples import training_pairs, usual_readings
from clal.encoder.readings import learn_readings
from clal.encoder.training import PASSES, train_encoder
from clal.language.readings import ABROAD_FILE
from clal.language.spelling import READINGS_FILE, WEIGHTS
from indexer import progress
from indexer.files import InputFile

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("language_links", type=_FILE)
@click.option("--leave-out", type=_FILE, multiple=True, help="Pairs that will fit the ranker.")
@click.option("--passes", default=PASSES, show_default=True)
@click.option("--unihan", type=_FILE, help="Unihan_Readings.txt, to learn names' readings too.")
def retrain(
    language_links: Path, leave_out: tuple[Path, ...], passes: int, unihan: Path | None
) -> None:
    """Learn from CC-CEDICT and a TSV of English and Chinese titles, and replace the weights."""
    (WEIGHTS / READINGS_FILE).write_bytes(
        json.dumps(usual_readings(), ensure_ascii=False, indent=0).encode()
    )
    left_out = {pair["title"] for path in leave_out for _, pair in InputFile(path).json_lines()}
    rows = (line.rstrip("\r\n").split("\t") for _, line in InputFile(language_links).lines())
    links = [(row[0], row[1]) for row in rows if len(row) > 1 and row[0] not in left_out]
    if unihan:
        tables = learn_readings((line for _, line in InputFile(unihan).lines()), links)
        (WEIGHTS / ABROAD_FILE).write_bytes(
            json.dumps(tables, ensure_ascii=False, indent=0).encode()
        )
    with progress.listening(_bar):
        train_encoder(training_pairs(links, seed=0), WEIGHTS, passes)


@contextmanager
def _bar(step: progress.Step) -> Iterator[Callable[[float], None]]:
    with click.progressbar(length=int(step.total or 0), label="Training") as bar:
        yield lambda amount: bar.update(int(amount))


if __name__ == "__main__":
    retrain()
