"""The final answers as `owl:sameAs` between a Wikipedia page and a Baike page."""

import csv
import hashlib
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import chain
from typing import NamedTuple
from urllib.parse import quote, urldefrag, urlsplit

from clal.results import LinkResult
from indexer.tables.escapes import guard_formula
from indexer.text import clean_title

_OWL = "http://www.w3.org/2002/07/owl#"
_PREFIXES = {
    "https://en.wikipedia.org/wiki/": "wikipedia.en",
    "https://baike.baidu.com/item/": "baike",
}
_COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "object_id", "object_label"),
    *("mapping_justification", "confidence"),
)


class _Mapping(NamedTuple):
    english: str
    english_title: str
    chinese: str
    chinese_title: str
    is_confirmed: bool
    score: float


def n_triples(results: Iterable[LinkResult]) -> Iterator[str]:
    return (f"<{m.english}> <{_OWL}sameAs> <{m.chinese}> .\n" for m in _mappings(results))


def turtle(results: Iterable[LinkResult]) -> Iterator[str]:
    yield f"@prefix owl: <{_OWL}> .\n\n"
    yield from (f"<{m.english}> owl:sameAs <{m.chinese}> .\n" for m in _mappings(results))


def sssom(results: Iterable[LinkResult]) -> Iterator[str]:
    prefixes, table = dict(_PREFIXES), io.StringIO()
    rows = csv.writer(table, delimiter="\t", lineterminator="\n")
    rows.writerow(_COLUMNS)
    for each in _mappings(results):
        labels = (guard_formula(clean_title(t)) for t in (each.english_title, each.chinese_title))
        how = "ManualMappingCuration" if each.is_confirmed else "CompositeMatching"
        subject = _curie(each.english, prefixes), next(labels)
        linked = _curie(each.chinese, prefixes), next(labels)
        rows.writerow([*subject, "owl:sameAs", *linked, f"semapv:{how}", each.score])
    yield "# curie_map:\n"
    yield from (f'#   {name}: "{start}"\n' for start, name in prefixes.items())
    yield f"# mapping_set_id: urn:sha256:{hashlib.sha256(table.getvalue().encode()).hexdigest()}\n"
    yield "# license: https://w3id.org/sssom/license/unspecified\n"
    yield f'# mapping_tool: baikelink\n# mapping_tool_version: "{version("baikelink")}"\n'
    yield table.getvalue()


def _mappings(results: Iterable[LinkResult]) -> Iterator[_Mapping]:
    """Each pair once, as confirmed if any of its rows is."""
    found: dict[tuple[str, str], _Mapping] = {}
    ids_at = defaultdict[str, set[str]](set)
    for identifier, mapping in chain.from_iterable(map(_answers, results)):
        ids_at[mapping.chinese].add(identifier)
        pair = mapping.english, identifier
        found[pair] = max(found.get(pair, mapping), mapping, key=lambda each: each[-2:])
    for (_, identifier), mapping in found.items():
        # Namesakes that have no URL share their title's, and `sameAs` would make them one.
        is_shared = len(ids_at[mapping.chinese]) > 1
        own = f"{urldefrag(mapping.chinese).url}#{quote(identifier, safe='')}"
        yield mapping._replace(chinese=own) if is_shared else mapping


def _answers(result: LinkResult) -> Iterator[tuple[str, _Mapping]]:
    """With the entry's id. A person may have confirmed several."""
    if not (result["baike_url"] and result["wikipedia_url"]):
        return
    best, *others = result["candidates"]
    is_confirmed = result["source"] == "known"
    for each in (best, *(other for other in others if "known" in other["reasons"])):
        if result["direction"] == "en-zh":
            english = _iri(result["wikipedia_url"]), result["resolved_title"]
            identifier, chinese = each["id"], (_iri(each["url"]), each["title"])
        else:
            english = _iri(each["url"]), each["title"]
            identifier = result["baike_id"] or ""
            chinese = _iri(result["baike_url"]), result["baike_title"] or ""
        yield identifier, _Mapping(*english, *chinese, is_confirmed, each["score"])


def _iri(address: str) -> str:
    return quote(address, safe="%/:?=&#@!$'()*+,;")


def _curie(address: str, prefixes: dict[str, str]) -> str:
    """An address elsewhere gets a prefix for its site."""
    parts = urlsplit(address)
    start = next(
        filter(address.startswith, _PREFIXES), address[: len(f"{parts.scheme}://{parts.netloc}/")]
    )
    name = prefixes.setdefault(start, f"site{len(prefixes) - 1}")
    return f"{name}:{address.removeprefix(start)}"
