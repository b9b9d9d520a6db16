"""What the judge is taught on: known pairs, and the near misses that can be made without labels."""

from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from clal.forward import EnglishToChinese
from clal.training import near_misses as made
from clal.training.examples import Case

_WITH_LEADS = 20_000
_WITHOUT_LEADS = 20_000
_TERMS = 10_000
_ABBREVIATED = 1500


class Lesson(NamedTuple):
    """`names` has, for cases without an answer, the Chinese names that each is known to have."""

    cases: Sequence[Case]
    weight: float = 1
    names: Sequence[list[str]] | None = None


def lessons(
    linker: EnglishToChinese, known: Sequence[Case], banned: Container[str]
) -> Iterator[Lesson]:
    """No title in `banned`, which is in lower case, is taken from a language link or dictionary."""
    bare = made.without_leads(linker, known)
    for cases, weight in (known, 2), (bare, 1.5), (list(made.as_abbreviations(linker, known)), 3):
        yield Lesson([*cases, *(case.unanswered() for case in cases if case.rows)], weight)
    links = [pair for pair in linker.store.langlinks if pair[0].lower() not in banned]
    yield Lesson(made.namesakes(linker, known, links), 2)
    yield Lesson(made.requalified(linker, known, links), 0.2)
    yield Lesson(made.linked(linker, links))

    terms = [pair for pair in made.dictionary_terms() if pair[0].lower() not in banned]
    yield Lesson(made.defined(linker, terms), 0.3)
    absent_terms = made.absent(linker, terms)
    yield _misses(linker, absent_terms[:_TERMS], 0.7)
    yield _misses(linker, made.absent(linker, made.dictionary_abbreviations(banned)), 2)

    absent = made.absent(linker, links)
    with_leads = dict(
        islice((each for each in absent if linker.store.wikipedia.row_of(each[0])), _WITH_LEADS)
    )
    questions = (linker.question(title, links=False) for title in with_leads)
    yield Lesson(list(map(Case, questions)), 1, list(with_leads.values()))
    yield _misses(linker, [each for each in absent if each[0] not in with_leads][:_WITHOUT_LEADS])
    yield _misses(linker, made.quoted(linker, absent + absent_terms[_TERMS:]))
    shortened = ((made.abbreviated(title), names) for title, names in absent)
    yield _misses(linker, [each for each in shortened if 2 < len(each[0]) < 6][:_ABBREVIATED])


def _misses(linker: EnglishToChinese, named: made.Named, weight: float = 1) -> Lesson:
    cases = [Case(made.bare(linker, title)) for title, _ in named]
    return Lesson(cases, weight, [names for _, names in named])
