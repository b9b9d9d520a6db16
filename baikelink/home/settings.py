"""The settings that every front shares."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_data_path

from indexer.problems import InputError

_SWITCH = {"1": True, "true": True, "yes": True, "on": True}
_SWITCH |= {"": False, "0": False, "false": False, "no": False, "off": False}


@dataclass(frozen=True)
class Settings:
    home: Path
    # It may hold a password.
    search_url: str = field(default="", repr=False)
    online: bool = False
    precision: float = 0.95
    # Whether to wait out an online service's failures, as a batch can and a page cannot.
    patient: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.precision <= 1:
            raise InputError("precision_out_of_range", precision=self.precision)

    @property
    def reviews(self) -> Path:
        return self.home / "reviews"

    @classmethod
    def from_environment(
        cls,
        home: str | os.PathLike[str] | None = None,
        search_url: str | None = None,
        online: bool | None = None,
        precision: float | None = None,
    ) -> "Settings":
        """What is not given comes from the BAIKELINK_ variable of the same name."""
        folder = Path(home or variable("HOME") or user_data_path("baikelink", appauthor=False))
        return cls(
            folder.expanduser().resolve(),
            variable("SEARCH_URL") if search_url is None else search_url,
            _online() if online is None else online,
            _precision() if precision is None else precision,
        )


def variable(name: str) -> str:
    return os.environ.get(f"BAIKELINK_{name}", "").strip()


def _online() -> bool:
    if (switch := variable("ONLINE").lower()) not in _SWITCH:
        raise InputError("online_not_a_switch", switch=switch)
    return _SWITCH[switch]


def _precision() -> float:
    try:
        return float(variable("PRECISION") or Settings.precision)
    except ValueError:
        raise InputError("precision_not_a_number") from None
