"""The requests that the API takes, and the OpenAPI document that their types complete."""

import json
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Literal, TypedDict

import msgspec
from msgspec import Meta, Struct

from baikelink.jobs.comments import ThreadResult
from baikelink.jobs.corrections.mentions import GivenAlias
from baikelink.jobs.corrections.tables import AliasRecord, LinkRecord
from baikelink.jobs.corrections.titles import GivenLink
from clal.results import LinkResult
from indexer.limits import LIMITS
from indexer.problems import InputError
from xref.threads import GivenThread

Limit = Annotated[int, Meta(ge=1, le=LIMITS.candidates, description="The most candidates.")]
Scalar = str | int | float | None
_MOST_PROPERTIES = Meta(max_length=100)


class Problem(TypedDict):
    """`code` names the cause for a program, where there is one; `detail` says what to do."""

    type: str
    title: str
    status: int
    code: str
    detail: str


class TitleInContext(Struct):
    """`context` is a sentence or a description. `type` is `person`, `place` or the like."""

    title: Scalar
    translation: Scalar = None
    context: Scalar = None
    type: Scalar = None


class TitleBatch(Struct):
    titles: Annotated[list[Scalar | TitleInContext], Meta(min_length=1)]
    limit: Limit = 10
    direction: Literal["en-zh", "zh-en", ""] | None = None


class Item(Struct):
    """An entity of another reconciled column."""

    id: Any
    name: Any = None


class Detail(Struct):
    v: Scalar | bool | Item | list[Scalar | bool | Item]
    pid: Scalar = None


class ReconciliationQuery(Struct):
    """One value in the form field `queries` of /reconcile."""

    query: Scalar = None
    limit: int | float | None = None
    type: str | list[str] | None = None
    properties: Annotated[list[Detail], _MOST_PROPERTIES] = msgspec.field(default_factory=list)


class Property(Struct):
    id: Annotated[str, Meta(max_length=100)]


class ExtensionQuery(Struct):
    """The form field `extend` of /reconcile."""

    ids: list[str]
    properties: Annotated[list[Property], _MOST_PROPERTIES]


@cache
def openapi() -> dict[str, Any]:
    document: dict[str, Any] = json.loads(files("webapp").joinpath("openapi.json").read_bytes())
    records = (Problem, TitleBatch, LinkResult, GivenThread, ThreadResult)
    corrections = (GivenLink, LinkRecord, GivenAlias, AliasRecord)
    (limit, *_), schemas = msgspec.json.schema_components(
        [Limit, *records, *corrections, ReconciliationQuery, ExtensionQuery],
        ref_template="#/components/schemas/{name}",
    )
    document["components"]["schemas"] = {"Limit": limit | {"default": 10}, **schemas}
    return document


def json_object(text: str | bytes) -> dict[str, Any]:
    """NaN, which pandas writes for an empty cell, is read as null."""
    try:
        value = json.loads(text, parse_constant=lambda _name: None)
    except (ValueError, RecursionError) as error:
        raise InputError("request_not_json", cause=error) from error
    if not isinstance(value, dict):
        raise InputError("request_not_an_object")
    return value
