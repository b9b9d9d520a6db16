"""A whole comment model, and its folder of safetensors and JSON."""

import hashlib
from dataclasses import asdict, dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from safetensors import SafetensorError
from safetensors.numpy import load, save

from indexer.problems import HomeError
from indexer.trees import Trees
from xref.features import table
from xref.knowledge.characters import Characters
from xref.knowledge.memory import Memory
from xref.mentions import clues, proposals
from xref.mentions.food import FoodTest
from xref.mentions.tagger import Tagger
from xref.model import second_pass
from xref.model.examples import Encoder, KeptVectors
from xref.model.network import Design, Xref

FORMAT_VERSION = 2
FEATURES = {
    "tagger": clues.NAMES,
    "span_filter": proposals.NAMES,
    "network": table.NAMES,
    "second_scorer": second_pass.NAMES,
}
_FORMAT_1_FEATURES = Path(__file__).with_name("format-1-features.json")
SHIPPED = Path(__file__).parents[1] / "weights"


@dataclass(frozen=True)
class CommentModel:
    """Everything that training learns. Shipped weights have no vectors and an empty memory."""

    name: str
    encoder: Encoder
    memory: Memory
    food_test: FoodTest
    tagger: Tagger
    span_filter: Trees
    network: Xref
    second_scorer: Trees

    def save(self, folder: Path) -> None:
        characters, vectors = self.encoder
        groups = {
            "encoder": {
                "characters": characters.vectors.astype(np.float16),
                "kept": vectors.vectors,
            },
            "tagger": self.tagger.weights,
            "network": self.network.weights,
            "span_filter": self.span_filter._asdict(),
            "food_test": self.food_test._asdict(),
            "second_scorer": self.second_scorer._asdict(),
        }
        weights = save({f"{g}/{k}": v for g, group in groups.items() for k, v in group.items()})
        description = {
            "format": FORMAT_VERSION,
            "name": f"{self.name}-{hashlib.sha256(weights).hexdigest()[:8]}",
            "features": FEATURES,
            "design": asdict(self.network.design),
            "alphabet": characters.alphabet,
            "entities": vectors.ids,
            "memory": asdict(self.memory),
        }
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "weights.safetensors").write_bytes(weights)
        (folder / "model.json").write_bytes(orjson.dumps(description, option=orjson.OPT_INDENT_2))

    @classmethod
    def load(cls, folder: Path) -> "CommentModel":
        try:
            description = _migrated(orjson.loads((folder / "model.json").read_bytes()))
            if description["format"] > FORMAT_VERSION:
                raise HomeError("newer_model", folder=folder)
            for part, names in FEATURES.items():
                pairs = zip_longest(description["features"][part], names)
                if changed := [stored or name for stored, name in pairs if stored != name]:
                    raise HomeError("other_features", folder=folder, names=changed)
            return cls._assemble(description, load((folder / "weights.safetensors").read_bytes()))
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise HomeError("damaged_model", folder=folder) from error

    @classmethod
    def _assemble(
        cls, description: dict[str, Any], arrays: dict[str, np.ndarray]
    ) -> "CommentModel":
        groups: dict[str, dict[str, np.ndarray]] = {}
        for key, array in arrays.items():
            group, name = key.split("/")
            groups.setdefault(group, {})[name] = array
        embeddings = groups["encoder"]["characters"].astype(np.float32)
        return cls(
            description["name"],
            Encoder(
                Characters(description["alphabet"], embeddings),
                KeptVectors(description["entities"], groups["encoder"]["kept"]),
            ),
            Memory(**description["memory"]),
            FoodTest(**groups["food_test"]),
            Tagger(groups["tagger"], embeddings),
            Trees(**groups["span_filter"]),
            Xref(groups["network"], embeddings, Design(**description["design"])),
            Trees(**groups["second_scorer"]),
        )


def _migrated(description: dict[str, Any]) -> dict[str, Any]:
    if description["format"] == 1:
        description |= {"format": 2, "features": orjson.loads(_FORMAT_1_FEATURES.read_bytes())}
    return description
