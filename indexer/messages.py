"""Problems and notices as data, a code and its values, which each front words in its own way."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from string import Formatter
from typing import Any


class Message(str):
    """Its text is the plain English, so it can stand in a result, a cell or an exception."""

    code: str
    values: dict[str, Any]

    def __new__(cls, code: str, /, **given: object) -> "Message":
        values = {name: _kept(value) for name, value in given.items()}
        message = super().__new__(cls, PLAIN.fill(code, values))
        message.code, message.values = code, values
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Message, self.code, **self.values), ()

    @classmethod
    def joined(cls, texts: Iterable[str]) -> "Message":
        return cls("sentences", texts=list(texts))


class Wording(Formatter):
    """Templates by code, from TOML files of which the last wins. Their sections only group them."""

    def __init__(self, *files: Path) -> None:
        self._files = files

    def over(self, file: Path) -> "Wording":
        return Wording(*self._files, file)

    @cached_property
    def templates(self) -> dict[str, str]:
        documents = (tomllib.loads(file.read_text("utf-8")) for file in self._files)
        return {
            code: text
            for each in documents
            for part in each.values()
            for code, text in part.items()
        }

    def __call__(self, text: str) -> str:
        """A message in these words. Other text stays as it is."""
        return self.fill(text.code, text.values) if isinstance(text, Message) else text

    def fill(self, code: str, values: Mapping[str, Any]) -> str:
        return self.vformat(self.templates[code], (), values)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if isinstance(value, list):
            return [self.convert_field(item, conversion) for item in value]
        return super().convert_field(self(value), conversion)

    def format_field(self, value: Any, format_spec: str) -> str:
        if not isinstance(value, list):
            return format(value, format_spec)
        most = int(format_spec) if format_spec.isdigit() else len(value)
        between = {"or": "choices", "sentences": "sentences"}.get(format_spec, "items")
        items = self.templates[f"between_{between}"].join(map(str, value[:most]))
        more = len(value) - most
        return self.fill("and_more", {"items": items, "count": more}) if more > 0 else items


PLAIN = Wording(Path(__file__).with_name("wording.toml"))


def _kept(value: object) -> object:
    """Values travel between processes, so a path or an exception is kept as its text."""
    if isinstance(value, list | tuple):
        return list(map(_kept, value))
    return value if isinstance(value, Message | int | float) else str(value)


def to_data(value: object) -> object:
    """For JSON, from which `from_data` makes the message again."""
    if isinstance(value, Message):
        return {"code": value.code, "values": {n: to_data(v) for n, v in value.values.items()}}
    return list(map(to_data, value)) if isinstance(value, list) else value


def from_data(data: Any) -> Any:
    if isinstance(data, dict):
        return Message(data["code"], **{n: from_data(v) for n, v in data["values"].items()})
    return list(map(from_data, data)) if isinstance(data, list) else data
