"""Reading the known answers that `train` and `evaluate` take."""

from pathlib import Path

from baikelink.commands.output import note
from baikelink.home.folder import Home
from baikelink.jobs.importing.link_rows import LinkReader
from indexer.files import InputFile
from indexer.problems import InputError
from indexer.store.lists import KnownLink


def read_pairs(home: Home, path: Path, encoding: str | None) -> list[KnownLink]:
    """Bad rows are reported and left out."""
    file, baike = InputFile(path, encoding), home.store.baike
    pairs = list(LinkReader(home.store, _tell, _tell).read(file))
    if not pairs:
        raise InputError(f"{file.name} holds no pair of a title and its Baike ids.")
    if unknown := [id_ for pair in pairs for id_ in pair.baike_ids if not baike.row_of(id_)]:
        note(f"{len(unknown):,} ids in {file.name} are not imported entries, such as {unknown[0]}.")
    return pairs


def _tell(*problems: object) -> None:
    for problem in problems:
        note(str(problem))
