"""Cases for the judge that need no labelling. Most are titles whose entry the collection lacks."""

import random
import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence

from clal.forward import EnglishToChinese
from clal.language.cedict import abbreviations, glosses
from clal.language.definitions import english_kind
from clal.language.spelling import letters, plain_words
from clal.language.terms import initials
from clal.language.titles import split_title
from clal.query.describe import Question
from clal.query.resolve import Subject
from clal.training.examples import Case
from indexer.kinds import Kind, infer_kind
from indexer.text import split_qualifier

# English titles with the Chinese names that they are known to have.
Named = list[tuple[str, list[str]]]
Links = Sequence[tuple[str, str]]

_GENERAL = (Kind.CONCEPT, Kind.SPECIES, Kind.WORD, Kind.UNKNOWN)


def absent(linker: EnglishToChinese, pairs: Iterable[tuple[str, str]]) -> Named:
    """The titles none of whose Chinese names is an entry's, in a random order."""
    names = defaultdict(list)
    for english, chinese in pairs:
        names[english].append(split_qualifier(chinese)[0])
    titled = linker.store.baike.titled
    kept = [(title, its) for title, its in names.items() if not any(map(titled, its))]
    random.Random(0).shuffle(kept)
    return kept


def quoted(linker: EnglishToChinese, named: Named) -> Named:
    """Those that some entry gives as its English name, as an actor may be called `David`."""
    entries, keys = linker.scorer.indexes.entries, [letters(split_title(t)[0]) for t, _ in named]
    return [
        each
        for each, key, rows in zip(named, keys, entries.keyed(keys, 5), strict=True)
        if any(key in entry.own_names for entry in filter(None, map(entries.at, rows)))
    ]


def namesakes(linker: EnglishToChinese, known: Iterable[Case], links: Links) -> list[Case]:
    """Other articles with the name of a title whose entry is known: `Chicago (band)`."""
    names = {split_title(case.question.subject.title)[0].lower() for case in known if case.rows}
    titles = dict.fromkeys(title for title, _ in links if split_title(title)[0].lower() in names)
    return [Case(linker.question(title, links=False)) for title in titles]


def requalified(linker: EnglishToChinese, known: Iterable[Case], links: Links) -> list[Case]:
    """Known titles under some other title's qualifier, which makes them another thing."""
    qualifiers = [qualifier for title, _ in links if (qualifier := split_qualifier(title)[1])]
    chance, cases = random.Random(0), []
    for question, rows in known:
        name, qualifier = split_title(question.subject.title)[0], chance.choice(qualifiers)
        kinds = set(map(infer_kind, linker.store.baike.at(sorted(rows)).values()))
        if rows and (kind := english_kind(name, qualifier, "")) and kind not in kinds:
            cases.append(Case(bare(linker, f"{name} ({qualifier})")))
    return cases


def linked(linker: EnglishToChinese, links: Links) -> list[Case]:
    """Language links whose Chinese title, with no qualifier, is one entry's."""
    titled = (
        (title, linker.store.baike.titled(chinese))
        for title, chinese in links
        if not split_qualifier(chinese)[1]
    )
    return [Case(linker.question(t, links=False), rows) for t, rows in titled if len(rows) == 1]


def defined(linker: EnglishToChinese, terms: Links) -> list[Case]:
    """Terms whose Chinese word titles an entry. That is their answer unless it has a name."""
    baike = linker.store.baike
    rows: defaultdict[str, list[int]] = defaultdict(list)
    for english, chinese in terms:
        rows[english] += baike.titled(chinese)
    return [
        Case(bare(linker, term), {r for r, e in baike.at(its).items() if infer_kind(e) in _GENERAL})
        for term, its in rows.items()
        if its
    ]


def without_leads(linker: EnglishToChinese, known: Iterable[Case]) -> list[Case]:
    return [
        Case(bare(linker, question.subject.title), rows)
        for question, rows in known
        if question.subject.article and question.subject.article.lead
    ]


def dictionary_terms() -> Iterator[tuple[str, str]]:
    """Language links are mostly names, and users' lists are not."""
    for english, chinese, _, position, is_verb in glosses():
        if (
            english.islower()
            and len(chinese) > 1
            and not (position or is_verb)
            and english.count(" ") < 3
        ):
            yield english.capitalize(), chinese


def dictionary_abbreviations(banned: Container[str]) -> Iterator[tuple[str, str]]:
    return ((g.english, g.chinese) for g in abbreviations() if g.english.lower() not in banned)


def abbreviated(title: str) -> str:
    return initials(plain_words(split_qualifier(title)[0])).upper()


def as_abbreviations(linker: EnglishToChinese, cases: Iterable[Case]) -> Iterator[Case]:
    """Titles as their initials, where the entry or the English article writes them so."""
    for question, rows in cases:
        article, short = question.subject.article, abbreviated(question.subject.title)
        entries = linker.store.baike.at(sorted(rows)).values()
        leads = " ".join(each.lead[:200] for each in [article, *entries] if each)
        if rows and len(short) > 2 and re.search(rf"(?<![A-Za-z]){short}(?![A-Za-z])", leads):
            yield Case(bare(linker, short), rows)


def bare(linker: EnglishToChinese, title: str) -> Question:
    """The title in a home without its English article."""
    subject = Subject(title, title)
    return Question(subject, linker.translator.translate(subject, links=False))
