"""The English and Chinese terms of a TBX file, in any of its dialects."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from indexer.dumps.glossaries.concept import Concept, is_preferred, is_rejected
from indexer.files import InputFile
from indexer.files.xml import elements

_OPENS_TBX = re.compile(r"<(?:\w+:)?(?:martif|tbx)\b", re.IGNORECASE)
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_ENGLISH = re.compile("en")
_CHINESE = re.compile("(?:zh|chi|cmn)(?!.*latn)")
_TRADITIONAL = re.compile("(?!.*hans).*[-_](?:tw|hk|mo|hant)")


def is_tbx(file: InputFile) -> bool:
    return file.text_head.lstrip().startswith("<") and bool(_OPENS_TBX.search(file.text_head))


def concepts_in_tbx(file: InputFile) -> Iterator[Concept]:
    entries = (each for each in elements(file) if each.tag in ("termEntry", "conceptEntry"))
    for number, entry in enumerate(entries, 1):
        languages = [(part.get(_LANGUAGE, part.get("lang", "")).lower(), part) for part in entry]
        languages.sort(key=lambda pair: bool(_TRADITIONAL.match(pair[0])))
        english, chinese = (
            [term for tag, part in languages if wanted.match(tag) for term in _terms(part)]
            for wanted in (_ENGLISH, _CHINESE)
        )
        yield Concept(file.name, number, english, chinese)
        entry.clear()


def _terms(language: Element) -> list[str]:
    ranked = []
    for group in language:
        if not is_rejected(status := " ".join(map(_status, group.iter()))):
            terms = ("".join(term.itertext()) for term in group.iter("term"))
            ranked += [(not is_preferred(status), term) for term in terms]
    return [term for _, term in sorted(ranked, key=lambda pair: pair[0])]


def _status(note: Element) -> str:
    """Tools name it by a note's type or its tag, and some make the status itself a flag."""
    name, text = note.get("type", note.tag).lower(), (note.text or "").strip().lower()
    return name if text == "true" else text if "status" in name or "normative" in name else ""
