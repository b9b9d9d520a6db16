"""The user's corrections, which answer before the ranker does."""

from collections.abc import Sequence

from clal.query.resolve import Resolver, Subject
from clal.results import Candidate, LinkResult, candidate_for
from indexer.kinds import infer_kind
from indexer.messages import Message
from indexer.store import Store


def known_ids(store: Store, resolver: Resolver, subject: Subject) -> list[str] | None:
    """The confirmed entries, which may be none; None when nothing is confirmed."""
    # What was confirmed for a whole article says nothing about one of its sections.
    titles = [subject.asked, *([] if subject.section else [subject.headword or subject.title])]
    for title in dict.fromkeys(titles):
        for link in sorted(store.links.like(title), key=lambda link: link.title != title):
            stored = None if link.title == title else resolver.stored(link.title)
            if stored is None or stored[1].title == title:
                return link.baike_ids
    return None


def apply_known(result: LinkResult, store: Store, baike_ids: Sequence[str], limit: int) -> None:
    entries = [entry for baike_id in baike_ids if (entry := store.baike.get(baike_id))]
    if baike_ids and not entries:
        missing = ", ".join(baike_ids)
        result["notices"].append(Message("confirmed_not_imported", missing=missing))
        # The user chose another entry than any that the ranker can offer.
        if result["status"] == "matched":
            result["status"] = "review"
        return
    confirmed = [candidate_for(entry, "baike") for entry in entries]
    for candidate, entry in zip(confirmed, entries, strict=True):
        candidate["kind"] = infer_kind(entry).value
    put_first(result, confirmed, limit)


def put_first(result: LinkResult, confirmed: Sequence[Candidate], limit: int) -> None:
    """The ranker's other candidates stay, with no chance, so that a correction can be revised."""
    others = {candidate["id"]: candidate for candidate in result["candidates"]}
    for candidate in confirmed:
        ranked = others.pop(candidate["id"], candidate)
        candidate["score"] = 1.0
        candidate["features"] = ranked["features"]
        candidate["reasons"] = ["known", *ranked["reasons"]]
    for candidate in others.values():
        candidate["score"] = 0.0
    result["candidates"] = [*confirmed, *others.values()][:limit]
    result["status"] = "matched" if confirmed else "no_match"
    result["source"] = "known"
    result["suggestions"] = []
