"""What kind of thing an English article is about, from the noun that defines it."""

import re

from clal.language.spelling import plain_words
from indexer.kinds import Kind

_NOUNS = {
    Kind.PERSON: (
        "actor actress singer songwriter musician rapper composer director producer writer author "
        "novelist poet painter artist politician statesman general officer emperor empress king "
        "queen prince princess monarch president minister player footballer athlete coach swimmer "
        "gymnast skater driver scientist physicist chemist mathematician philosopher economist "
        "historian engineer businessman entrepreneur journalist model born person human people"
    ),
    Kind.CHARACTER: ("character superhero"),
    Kind.FILM: ("film movie documentary"),
    Kind.SERIES: ("tv television sitcom anime miniseries show drama"),
    Kind.MUSIC: ("song album single ep soundtrack"),
    Kind.BOOK: ("novel book poem play novella manga comics"),
    Kind.GAME: ("game"),
    Kind.PLACE: (
        "city town village county district province state country region capital municipality "
        "commune township subdistrict prefecture island islands river lake mountain mountains "
        "park station airport bridge temple stadium building place location"
    ),
    Kind.ORGANISATION: (
        "company corporation manufacturer brand band group duo club team university college "
        "school party organization organisation agency airline bank "
        "newspaper magazine"
    ),
    Kind.PRODUCT: (
        "software application browser smartphone phone console aircraft fighter rifle pistol ship "
        "battleship tank missile car automobile locomotive camera processor"
    ),
    Kind.EVENT: ("battle war siege tournament championship ceremony award festival rebellion"),
    Kind.SPECIES: ("species genus plant bird fish animal mammal insect dinosaur tree fruit breed"),
    Kind.WORD: ("word phrase idiom"),
}
_ENGLISH: dict[str, str] = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns.split()}
_DEFINITION = re.compile(
    r"\b(?:is|was|are|were) (?:an?|the|one of the|any) (?P<phrase>.+?)"
    r"(?=[,.;:(]| (?:of|in|on|by|for|from|to|at|with|that|which|who|and|or|best|known|written"
    r"|built|made|found)\b"
    r"|(?<=[a-z]{3}) [a-z]{3,}(?:ed|ing) (?:[A-Z]|by|in|on|at|to|as|for|an?|the)|$)"
)
_LIFE_DATES = re.compile(r"\bborn\b|\d{3,4}\s*[–-]\s*(?:\d+ )?[A-Z]\w+ [\d, ]*\d{3}\)")


def hypernym(lead: str, qualifier: str) -> str:
    """The noun that the lead's first sentence defines its subject by, else the qualifier's."""
    definition = _DEFINITION.search(lead[:400])
    words = plain_words(definition["phrase"] if definition else qualifier)
    return words[-1] if words else ""


def is_general(name: str, lead: str) -> bool:
    """Whether the lead writes its subject in lower case, as it does a concept and not a name."""
    openings = (f"A {name}", f"An {name}", f"{name}s are")
    return len(name) > 2 and (name.lower() in lead or lead.startswith(openings))


def english_kind(name: str, qualifier: str, lead: str) -> str:
    definition = _DEFINITION.search(lead[:400])
    if definition and _LIFE_DATES.search(lead, 0, definition.start()):
        return "person"
    defining = plain_words(definition["phrase"]) if definition else []
    # `a team sport` is no team, and `a group of insects` no group.
    if is_general(name, lead):
        defining = [noun for noun in defining if _ENGLISH.get(noun) == Kind.SPECIES]
    nouns = [*reversed(plain_words(qualifier)), *reversed(defining)]
    if kind := next((_ENGLISH[noun] for noun in nouns if noun in _ENGLISH), ""):
        return kind
    # `Pinggu District` is a place, but `Stephen King` is no king.
    ending = [_ENGLISH.get(word, "") for word in plain_words(name)[1:][-1:]]
    return ending[0] if ending in (["place"], ["organisation"]) else ""
