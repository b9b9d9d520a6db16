"""Titles that have lost their qualifier, with and without a sentence of their lead as context."""

import random
import re
from pathlib import Path
from typing import Any

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from benchmarks.homes import baike_home, collections_home, read_pairs, read_records
from clal.language.titles import split_title
from clal.linker import ArticleLinker, Title

_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z)]\.) (?=[A-Z])")
_IS_A = re.compile(r" (?:is|was|are|were) (?:an?|the) .*")

Case = tuple[Title, list[str]]


def run(data: Path, work: Path, dev: int = 0) -> dict[str, Any]:
    folder = data / "articles"
    cases = cases_of(folder, "dev" if dev else "test")
    homes = {
        "with_english_articles": collections_home(data, work),
        "baike_alone": baike_home(folder / "baike.jsonl.gz", work / "alone"),
    }
    linkers = {name: Home(Settings(each.home)).linkers().articles for name, each in homes.items()}
    defined = _definitions(folder, "dev" if dev else "test")
    return {
        name: figures(linker, cases) | {"definitions": _matched_by_definition(linker, defined)}
        for name, linker in linkers.items()
    }


def cases_of(folder: Path, split: str) -> dict[str, list[Case]]:
    """Every title that has a lead, and those of them that had a qualifier."""
    leads = {r["title"]: r.get("summary") for r in read_records(folder / "wikipedia.jsonl.gz")}
    chance, cases = random.Random(0), {"all": list[Case](), "qualified": list[Case]()}
    for title, ids in read_pairs(folder / f"{split}.jsonl"):
        if lead := leads.get(title):
            name, qualifier = split_title(title)
            case = Title(name, details=[chance.choice(_BETWEEN_SENTENCES.split(lead))]), ids
            cases["all"].append(case)
            cases["qualified"] += [case] * bool(qualifier)
    return cases


def _definitions(folder: Path, split: str) -> dict[str, str]:
    """The titles that have an entry and no qualifier, each with its lead's `is a …`."""
    leads = {r["title"]: r.get("summary") for r in read_records(folder / "wikipedia.jsonl.gz")}
    titles = (t for t, ids in read_pairs(folder / f"{split}.jsonl") if ids and "(" not in t)
    first = {title: _BETWEEN_SENTENCES.split(leads.get(title) or "")[0] for title in titles}
    return {title: found[0] for title, text in first.items() if (found := _IS_A.search(text))}


def _matched_by_definition(linker: ArticleLinker, defined: dict[str, str]) -> dict[str, int]:
    """Another title's definition stands for a namesake that is not stored."""
    others = random.Random(0).sample(list(defined.values()), len(defined))
    asked = {
        "without": map(Title, defined),
        "own": (Title(title, details=[title + own]) for title, own in defined.items()),
        "another": (
            Title(t, details=[t + other]) for t, other in zip(defined, others, strict=True)
        ),
    }
    return {"titles": len(defined)} | {
        name: sum(bool(result["baike_id"]) for result in linker.link_many(titles, limit=1))
        for name, titles in asked.items()
    }


def figures(linker: ArticleLinker, cases: dict[str, list[Case]]) -> dict[str, Any]:
    return {
        name: {
            "titles": len(own),
            "without": _scored(linker, [(Title(title.text), ids) for title, ids in own]),
            "with": _scored(linker, own),
        }
        for name, own in cases.items()
    }


def _scored(linker: ArticleLinker, cases: list[Case]) -> dict[str, float]:
    results = linker.link_many((title for title, _ in cases), limit=1)
    answers = zip(results, cases, strict=True)
    right = [result["baike_id"] in ids for result, (_, ids) in answers if result["baike_id"]]
    return {
        "precision": round(sum(right) / (len(right) or 1), 3),
        "recall": round(sum(right) / sum(bool(ids) for _, ids in cases), 3),
    }
