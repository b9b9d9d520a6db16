"""Checks requests against the OpenAPI file, so that the two cannot drift apart."""

import json
from collections.abc import Sized
from functools import cache
from importlib.resources import files
from textwrap import shorten
from typing import Any

from jsonschema import Draft202012Validator

from indexer.errors import InputError, LimitError

OPENAPI: dict[str, Any] = json.loads(files("webapp").joinpath("openapi.json").read_bytes())


def parse(text: str | bytes, schema: str) -> Any:
    """JSON that fits the named schema. NaN, which pandas writes for a gap, is read as null."""
    try:
        value = json.loads(text, parse_constant=lambda _name: None)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The request is not valid JSON: {error}.") from error
    return checked(value, schema)


def checked(value: Any, schema: str) -> Any:
    if error := next(_validator(schema).iter_errors(value), None):
        place = error.json_path.removeprefix("$").removeprefix(".") or "The request"
        rule = f"does not satisfy {error.validator}: {error.validator_value}"
        # The library's message quotes the value, which may be megabytes long.
        problem = error.message if len(error.message) <= 200 else rule
        raise InputError(f"{shorten(place, 200)}: {problem}. See /api/openapi.json.")
    return value


def at_most(limit: int, items: Sized, what: str) -> None:
    if len(items) > limit:
        raise LimitError(
            f"{len(items):,} {what} are more than the limit of {limit:,}. "
            "Send fewer at a time, or use the command line."
        )


@cache
def _validator(schema: str) -> Draft202012Validator:
    reference = f"#/components/schemas/{schema}"
    return Draft202012Validator({"$ref": reference, "components": OPENAPI["components"]})
