"""A whole comment model, and its folder of safetensors and JSON."""

import hashlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import orjson
import torch
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from indexer.problems import HomeError
from xref.knowledge.characters import Characters
from xref.knowledge.memory import Memory
from xref.mentions.food import FoodTest
from xref.mentions.tagger import Tagger
from xref.model.examples import Encoder, KeptVectors
from xref.model.network import Design, Xref
from xref.model.trees import Trees

FORMAT_VERSION = 1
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
            "tagger": _arrays(self.tagger),
            "network": _arrays(self.network),
            "span_filter": self.span_filter._asdict(),
            "food_test": self.food_test._asdict(),
            "second_scorer": self.second_scorer._asdict(),
        }
        weights = save({f"{g}/{k}": v for g, group in groups.items() for k, v in group.items()})
        description = {
            "format": FORMAT_VERSION,
            "name": f"{self.name}-{hashlib.sha256(weights).hexdigest()[:8]}",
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
        """The networks run in double precision, so rounded scores do not depend on the batch."""
        advice = "Run `baikelink train comments` again."
        try:
            description = orjson.loads((folder / "model.json").read_bytes())
            if (version := description["format"]) != FORMAT_VERSION:
                raise HomeError(
                    f"The comment model has format {version}, and this baikelink reads "
                    f"{FORMAT_VERSION}. {advice}"
                )
            return cls._assemble(description, load_file(folder / "weights.safetensors"))
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise HomeError(
                f"The comment model in {folder} is damaged ({error}). {advice}"
            ) from error

    @classmethod
    def _assemble(
        cls, description: dict[str, Any], arrays: dict[str, np.ndarray]
    ) -> "CommentModel":
        groups: dict[str, dict[str, np.ndarray]] = {}
        for key, array in arrays.items():
            group, name = key.split("/")
            groups.setdefault(group, {})[name] = array
        embeddings = groups["encoder"]["characters"].astype(np.float32)
        tagger, network = Tagger(embeddings), Xref(Design(**description["design"]), embeddings)
        for module, group in ((tagger, "tagger"), (network, "network")):
            module.load_state_dict({name: torch.tensor(a) for name, a in groups[group].items()})
            module.double().eval()
        return cls(
            description["name"],
            Encoder(
                Characters(description["alphabet"], embeddings),
                KeptVectors(description["entities"], groups["encoder"]["kept"]),
            ),
            Memory(**description["memory"]),
            FoodTest(**groups["food_test"]),
            tagger,
            Trees(**groups["span_filter"]),
            network,
            Trees(**groups["second_scorer"]),
        )


def _arrays(module: torch.nn.Module) -> dict[str, np.ndarray]:
    return {name: tensor.float().cpu().numpy() for name, tensor in module.state_dict().items()}
