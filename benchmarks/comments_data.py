"""The comment benchmark's plain records, and the command that retrains the shipped weights."""

import hashlib
import tempfile
from pathlib import Path
from typing import Any

import click

from baikelink.commands import bars
from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.training.examples import read_threads
from benchmarks.driver import Baikelink
from benchmarks.homes import read_records, write_records
from indexer.files import InputFile
from xref.linker import CommentLinker
from xref.model.stored import SHIPPED, CommentModel
from xref.training.pipeline import Training

# Only the records that are answers have these fields.
_TELLING_FIELDS = ("origin", "type", "gender", "tags", "infobox")


def plain_home(data: Path, work: Path, *splits: str) -> Baikelink:
    """A built home of the plain records. Each split is written to `work` with the new ids."""
    records = (
        {name: value for name, value in record.items() if name not in _TELLING_FIELDS}
        | {"id": _new_id(record["id"])}
        for record in read_records(data / "comments" / "entities.jsonl.gz")
    )
    write_records(work / "plain.jsonl", sorted(records, key=lambda record: record["id"]))
    for split in splits:
        threads = read_records(data / "comments" / f"{split}.jsonl")
        write_records(work / f"{split}.jsonl", map(_with_new_ids, threads))
    baikelink = Baikelink(work / "plain-home")
    baikelink.run("import", "baike", work / "plain.jsonl")
    baikelink.run("build")
    return baikelink


def training_on(linker: CommentLinker, labelled: Path, unlabelled: Path) -> Training:
    """From the folders that hold the labelled splits and the unlabelled threads."""
    return Training(
        linker.base,
        linker.vectors,
        read_threads(InputFile(labelled / "train.jsonl"), labelled=True),
        read_threads(InputFile(labelled / "dev.jsonl"), labelled=True),
        read_threads(InputFile(unlabelled / "unlabelled.jsonl.gz"), labelled=False),
    )


def train_shipped(data: Path, work: Path) -> CommentModel:
    home = Home(Settings(plain_home(data, work, "train", "dev").home))
    headlines = [
        line.strip() for _, line in InputFile(data / "comments" / "headlines.txt.gz").lines()
    ]
    return training_on(home.linkers().comments, work, data / "comments").portable_model(headlines)


def _new_id(identifier: str) -> str:
    return hashlib.sha256(identifier.encode()).hexdigest()[:12]


def _with_new_ids(thread: dict[str, Any]) -> dict[str, Any]:
    for comment in thread["comments"]:
        for mention in comment["mentions"]:
            mention["entities"] = list(map(_new_id, mention["entities"]))
    return thread


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(data: Path) -> None:
    """Retrains the shipped comment weights from the DATA folder."""
    with tempfile.TemporaryDirectory() as work, bars.shown():
        train_shipped(data.resolve(), Path(work)).save(SHIPPED)


if __name__ == "__main__":
    main()
