"""Term pairs as TBX-Basic, for translation tools."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from clal.results import LinkResult
from indexer.files.xml import FORBIDDEN
from indexer.text import clean_title, split_qualifier

_OPENING = """<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX-Basic" xml:lang="en">
<martifHeader>
  <fileDesc><sourceDesc><p>baikelink</p></sourceDesc></fileDesc>
  <encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>
</martifHeader>
<text><body>
"""


def tbx(results: Iterable[LinkResult]) -> Iterator[str]:
    """The pairs that were given, matched, corrected or looked up. A guess is no term."""
    yield _OPENING
    written: set[tuple[str, str]] = set()
    for result in results:
        term, source = _translation(result)
        own = result["resolved_title"] if "/" in result["title"] else clean_title(result["title"])
        pair = (own, term) if result["direction"] == "en-zh" else (term, own)
        if term and pair not in written:
            written.add(pair)
            yield _entry(len(written), pair, source, result)
    yield "</body></text>\n</martif>\n"


def _translation(result: LinkResult) -> tuple[str, str]:
    source, status = result["translation_source"], result["status"]
    if source == "glossary":
        return result["translation"], source
    if status == "matched":
        title = split_qualifier(result["candidates"][0]["title"])[0]
        return title, "corrected" if result["source"] == "known" else "matched"
    is_looked_up = source == "language_link" and status != "ambiguous"
    if source and (source == "given" or is_looked_up):
        return result["translation"], source
    return "", ""


def _entry(number: int, pair: tuple[str, str], source: str, result: LinkResult) -> str:
    entry = Element("termEntry", id=f"c{number}")
    addresses = result["wikipedia_url"], result["baike_url"] or result["lookup_url"]
    for language, term, address in zip(("en", "zh-CN"), pair, addresses, strict=True):
        group = SubElement(SubElement(entry, "langSet", {"xml:lang": language}), "tig")
        SubElement(group, "term").text = term
        if language[:2] == result["direction"][-2:]:
            SubElement(group, "admin", type="source").text = source
        if address:
            SubElement(group, "xref", type="externalCrossReference", target=address).text = term
    indent(entry)
    return FORBIDDEN.sub(" ", tostring(entry, "unicode")) + "\n"
