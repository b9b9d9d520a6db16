"""Reading the known answers that `train` and `evaluate` take."""

from pathlib import Path

from baikelink.commands.output import note
from baikelink.home import Home
from baikelink.importing.links import read_known_links
from indexer.errors import InputError
from indexer.files import InputFile
from indexer.store.lists import KnownLink


def read_pairs(home: Home, path: Path, encoding: str | None) -> list[KnownLink]:
    """Bad rows are reported and left out."""
    file, baike = InputFile(path, encoding), home.store.baike
    pairs = list(read_known_links(file, baike, lambda bad_row: note(str(bad_row))))
    if not pairs:
        raise InputError(f"{file.name} holds no pair of a title and its Baike ids.")
    if unknown := [id_ for pair in pairs for id_ in pair.baike_ids if not baike.row_of(id_)]:
        note(f"{len(unknown):,} ids in {file.name} are not imported entries, such as {unknown[0]}.")
    return pairs
