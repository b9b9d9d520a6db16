"""How well titles were linked. Ranking counts titles that have a match; decisions count all."""

from collections.abc import Iterable, Sequence
from math import inf

from clal.results import LinkResult

_DEPTH = 10


def link_metrics(answered: Iterable[tuple[Sequence[str], LinkResult]]) -> dict[str, float]:
    """Takes each title's right ids with its result."""
    titles, rankings, accepted, doubted = 0, [], [], []
    for baike_ids, result in answered:
        titles += 1
        right = [candidate["id"] in baike_ids for candidate in result["candidates"]]
        if baike_ids:
            rankings.append(right)
        if result["status"] == "matched":
            accepted.append(right[0])
        elif result["status"] == "review":
            doubted.append(any(right[:1]))
    return {
        "titles": titles,
        **ranking_metrics(rankings),
        "matched_precision": _mean(accepted),
        "matched_recall": round(sum(accepted) / max(len(rankings), 1), 4),
        "review_precision": _mean(doubted),
        "kept_recall": round(sum(accepted + doubted) / max(len(rankings), 1), 4),
    }


def ranking_metrics(rankings: Sequence[list[bool]]) -> dict[str, float]:
    """A ranking says of each candidate, best first, whether it is right."""
    ranks = [right.index(True) + 1 if any(right[:_DEPTH]) else inf for right in rankings]
    return {
        "mrr": _mean([1 / rank for rank in ranks]),
        "hits1": _mean([rank == 1 for rank in ranks]),
        "hits10": _mean([rank <= _DEPTH for rank in ranks]),
    }


def _mean(values: Sequence[float]) -> float:
    return round(sum(values) / len(values), 4) if values else 0.0
