"""Checking a record against its type, which also gives the API its schema."""

from typing import Annotated, TypeVar

import msgspec

from indexer.problems import InputError

T = TypeVar("T")

Probability = Annotated[float, msgspec.Meta(ge=0, le=1)]

_QUOTED_CHARACTERS = 200


def validated(value: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(value, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        detail, _, place = str(error).partition(" - at ")
        raise InputError(
            "wrong_shape",
            place=place.strip("`")[:_QUOTED_CHARACTERS] or "$",
            detail=detail[:_QUOTED_CHARACTERS],
        ) from error
