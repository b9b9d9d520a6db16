"""How well titles were linked. Ranking counts titles that have a match; decisions count all."""

from collections.abc import Iterable, Sequence

from clal.results import LinkResult

_DEPTH = 10


def link_metrics(answered: Iterable[tuple[Sequence[str], LinkResult]]) -> dict[str, float]:
    """Takes each title's right ids with its result."""
    titles, reciprocal_ranks, accepted = 0, [], []
    for baike_ids, result in answered:
        titles += 1
        right = [candidate["id"] in baike_ids for candidate in result["candidates"][:_DEPTH]]
        if baike_ids:
            reciprocal_ranks.append(1 / (right.index(True) + 1) if any(right) else 0.0)
        if result["status"] == "matched":
            accepted.append(right[0])
    return {
        "titles": titles,
        "mrr": _mean(reciprocal_ranks),
        "hits1": _mean([rank == 1 for rank in reciprocal_ranks]),
        "hits10": _mean([rank > 0 for rank in reciprocal_ranks]),
        "matched_precision": _mean(accepted),
        "matched_recall": round(sum(accepted) / max(len(reciprocal_ranks), 1), 4),
    }


def _mean(values: Sequence[float]) -> float:
    return round(sum(values) / len(values), 4) if values else 0.0
