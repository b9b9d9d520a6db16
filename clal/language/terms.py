"""Terms as people type them: in lower case, in the plural, spelled the British way."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

_BRITISH = {
    r"(?<=\w\w)is(?=ations?$|e[drs]?$|ers$|ing$)": "iz",
    r"(?<=l)ys(?=e[dr]?$|ers$|ing$)": "yz",
    r"(?<=\w\w)our(?=s?$|[aei])": "or",
    r"(?<=\w[bt])re(?=s?$)": "er",
    r"[ao]e(?=\w\w|a$)": "e",
    r"(?<=sul)ph": "f",
    r"(?<=\w{4})ll(?=e[dr]$|ers$|ing$)": "l",
    r"(?<=[fc]en)c(?=es?$)": "s",
    r"(?<=\w{3}og)ue(?=s?$)": "",
    r"(?<=gram)me(?=s?$)": "",
}
_SPELLING = re.compile("|".join(f"({pattern})" for pattern in _BRITISH))
_AMERICAN = list(_BRITISH.values())
_PLURAL = re.compile(r"\w{2,}(?<![sui])(?<!ic)s")
_ENDINGS = (("s", ""), ("ies", "y"), ("es", ""), ("ves", "f"), ("ices", "ix"))
_ABBREVIATION = re.compile(r"[A-Z][A-Z\d&-]{1,7}")
_WORD = re.compile(r"[A-Za-z]+")
_UNSPOKEN = frozenset({"the", "of", "and", "for", "on", "in", "to", "de"})


def is_abbreviation(name: str) -> bool:
    return bool(_ABBREVIATION.fullmatch(name))


def initials(words: Sequence[str]) -> str:
    return "".join(word[0] for word in words if word not in _UNSPOKEN) if len(words) > 1 else ""


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """Equal for a word's spellings and its plural. It need not be a word."""
    word = american(word)
    if _PLURAL.fullmatch(word):
        word = word[:-1]
    return word.removesuffix("e").replace("y", "i") if len(word) > 3 else word


def term_key(words: Sequence[str]) -> str:
    return "".join(stem(word) for word in words if word != "the")


def headword(typed: str, is_word: Callable[[str], bool], is_term: Callable[[str], bool]) -> str:
    """The term as an encyclopedia would head it. Names, which have more capitals, stay."""
    if not typed[1:].islower():
        return typed

    def respelled(found: re.Match[str]) -> str:
        word = found[0].lower()
        if (usual := american(word)) == word:
            return word
        is_known = is_word(usual) or is_word(usual.removesuffix("s"))
        return usual if is_known or (found[0] == word and not is_word(word)) else word

    term = _WORD.sub(respelled, typed)
    before, space, last = term.rpartition(" ")
    # With a capital, a plural is as likely a title: Friends, Cats.
    if typed[0].islower() and _PLURAL.fullmatch(last) and not is_term(term):
        singulars = [last.removesuffix(end) + new for end, new in _ENDINGS if last.endswith(end)]
        last = next(filter(is_word, singulars), last if is_word(last) else singulars[0])
    term = before + space + last
    return term[:1].upper() + term[1:]


@lru_cache(maxsize=65536)
def american(word: str) -> str:
    return _SPELLING.sub(lambda found: _AMERICAN[(found.lastindex or 1) - 1], word)
