"""The settings of the entity embeddings, which are also the options of `build`."""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from indexer.problems import InputError

METHODS = ("propagation", "skipgram")


def _setting(default: float, least: float, explanation: str) -> Any:
    return field(default=default, metadata={"help": explanation, "least": least})


@dataclass(frozen=True)
class EmbeddingSettings:
    """How entity vectors are learned."""

    method: str = field(
        default="propagation",
        metadata={"help": "Propagation from known pairs, or the paper's.", "choices": METHODS},
    )
    dimensions: int = _setting(256, 2, "Length of an entity vector.")
    min_links: int = _setting(1, 1, "Fewest links to or from an entity that gets a vector.")
    max_entities: int = _setting(200_000, 1, "Most entities a side that get a vector.")
    rounds: int = _setting(15, 0, "Propagation: rounds of self-training, which adds pairs.")
    epochs: int = _setting(50, 1, "Skip-gram: passes over the four tasks.")
    negatives: int = _setting(100, 1, "Skip-gram: negative samples for each link.")
    batch_size: int = _setting(1280, 1, "Skip-gram: links in a batch.")
    learning_rate: float = _setting(0.1, 1e-6, "Skip-gram: step size of gradient descent.")
    seed: int = _setting(0, 0, "Seed of the random numbers; equal seeds give equal vectors.")

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError("unknown_method", methods=METHODS, method=self.method)
        for setting in fields(self):
            least, value = setting.metadata.get("least"), getattr(self, setting.name)
            if least is not None and not least <= value < math.inf:
                name = setting.name.replace("_", " ")
                raise InputError("setting_too_low", name=name, least=least, value=value)
