"""Checks requests against the limits, and against the OpenAPI file's own schemas."""

import json
from collections.abc import Sized
from functools import cache
from importlib.resources import files
from typing import Any

from jsonschema import Draft202012Validator

from indexer.limits import too_much
from indexer.problems import InputError
from webapp.context import site

OPENAPI: dict[str, Any] = json.loads(files("webapp").joinpath("openapi.json").read_bytes())

_QUOTED_CHARACTERS = 200


def json_object(text: str | bytes) -> dict[str, Any]:
    """NaN, which pandas writes for an empty cell, is read as null."""
    try:
        value = json.loads(text, parse_constant=lambda _name: None)
    except (ValueError, RecursionError) as error:
        raise InputError(f"The request is not valid JSON: {error}.") from error
    if not isinstance(value, dict):
        raise InputError("The request must be a JSON object. See /api/openapi.json.")
    return value


def check_count(items: object, limit: int, what: str) -> None:
    """Comes before `check_schema`, which would take long over a huge list."""
    if isinstance(items, Sized) and len(items) > limit:
        raise too_much(limit, what)


def check_candidates(asked: int) -> None:
    if asked > (limit := site().limits.batch_candidates):
        raise too_much(limit, "candidates, the titles times their `limit`")


def check_schema(value: dict[str, Any], schema: str) -> None:
    if error := next(_validator(schema).iter_errors(value), None):
        place = error.json_path.removeprefix("$").removeprefix(".") or "The request"
        # The message starts by quoting the value, which may be megabytes long.
        problem = error.message[-_QUOTED_CHARACTERS:]
        raise InputError(f"{place[:_QUOTED_CHARACTERS]}: {problem}. See /api/openapi.json.")


@cache
def _validator(schema: str) -> Draft202012Validator:
    reference = f"#/components/schemas/{schema}"
    return Draft202012Validator({"$ref": reference, "components": OPENAPI["components"]})
