"""Google Translate, through deep-translator."""

from deep_translator import GoogleTranslator
from deep_translator.exceptions import TooManyRequests

from clal.online.cache import is_translation
from clal.online.errors import RefusedError
from indexer.messages import Message


def translate(text: str) -> str:
    # An instance keeps the text that it is translating, so threads cannot share one.
    translator = GoogleTranslator(source="en", target="zh-CN")
    try:
        reply = translator.translate(text) or ""
    except TooManyRequests as error:
        raise RefusedError(Message("service_limiting"), is_limit=True) from error
    if not is_translation(text, reply):
        raise RefusedError(Message("service_bad_reply"))
    return reply
