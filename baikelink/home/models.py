"""The models trained in a home. No build can remake them, so they are kept apart from builds."""

import shutil
from collections.abc import Callable
from pathlib import Path

from baikelink.home.sealing import seal

ARTICLE_MODEL, COMMENT_MODEL = "article-model", "comment-model"


class Models:
    """Each training adds a numbered folder, and the highest number is in use."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def current(self) -> dict[str, Path]:
        found = {name: self._versions(name) for name in (ARTICLE_MODEL, COMMENT_MODEL)}
        return {name: versions[-1] for name, versions in found.items() if versions}

    def install(self, name: str, write: Callable[[Path], None]) -> None:
        draft = self._folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        write(draft)
        seal(draft)
        older = self._versions(name)
        number = int(older[-1].suffix[1:]) + 1 if older else 1
        draft.rename(self._folder / f"{name}.{number:06}")
        # A running server may still be opening the one before.
        for folder in older[:-1]:
            shutil.rmtree(folder, ignore_errors=True)

    def _versions(self, name: str) -> list[Path]:
        return sorted(self._folder.glob(f"{name}.[0-9]*"))
