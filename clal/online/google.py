"""Google Translate, through deep-translator."""

from deep_translator import GoogleTranslator
from deep_translator.exceptions import TooManyRequests

from clal.online.errors import RefusedError


def translate(text: str) -> str:
    # An instance keeps the text that it is translating, so threads cannot share one.
    translator = GoogleTranslator(source="en", target="zh-CN")
    try:
        return translator.translate(text) or ""
    except TooManyRequests as error:
        raise RefusedError("is limiting our requests") from error
