"""DuEL's `kb_data`: a subject a line, with its aliases, types and facts."""

from typing import Any

from indexer.article import Article
from indexer.dumps.facts import entry_from_facts
from indexer.problems import InputError

# The 2019 and 2020 releases name their types differently.
_TYPES = {
    "person": "Human Person EntertainmentPerson HistoricalPerson Athlete",
    "work": "CreativeWork Work Movie TVPlay TVShow Game",
    "organisation": "Organization CollegeOrUniversity ScientificOrganization Brand",
    "place": "Place Location Building",
    "product": "Product Software Vehicle",
}
_TYPE_OF = {name: kind for kind, names in _TYPES.items() for name in names.split()}


def convert(record: dict[str, Any]) -> list[Article]:
    try:
        facts = [(str(fact["predicate"]), str(fact["object"])) for fact in record.get("data") or []]
    except (KeyError, TypeError) as error:
        raise InputError("duel_data") from error
    given = record.get("type")
    names = map(str, given if isinstance(given, list) else [given])
    known = {
        "id": record.get("subject_id"),
        "title": record.get("subject"),
        "aliases": record.get("alias"),
        "type": next(filter(None, map(_TYPE_OF.get, names)), ""),
    }
    return [entry_from_facts(known, facts)]
