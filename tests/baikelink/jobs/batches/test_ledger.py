import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baikelink.jobs.batches.ledger import Result, open_ledger
from baikelink.jobs.batches.pieces import split_work
from baikelink.jobs.sheets.rows import SheetRow
from indexer.problems import BusyError, SearchUnavailableError


def wanted(chunk):
    return [number for numbers, _ in chunk for number in numbers]


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(
    groups=st.lists(st.sampled_from("aaab c"), min_size=5, max_size=40),
    size=st.integers(1, 6),
    context=st.integers(0, 4),
)
def test_each_row_is_linked_once_with_its_context_even_after_a_stop(
    tmp_path_factory, groups, size, context
):
    with open_ledger(tmp_path_factory.mktemp("ledger") / "out.csv") as ledger:
        ledger.restart("run", [SheetRow({}, n, "", group) for n, group in enumerate(groups, 1)])
        chunks = list(split_work(ledger, size, context))
        ledger.save([Result(number, b"0", False) for number in wanted(chunks[0])])
        assert [*map(wanted, split_work(ledger, size, context))] == [*map(wanted, chunks[1:])]
    assert sorted(n for chunk in chunks for n in wanted(chunk)) == [*range(1, len(groups) + 1)]
    for piece in (piece for chunk in chunks for _, piece in chunk):
        numbers = [row.question for row in piece.rows]
        thread = [n for n, group in enumerate(groups, 1) if group == groups[numbers[0] - 1]]
        first, last = (thread.index(numbers[piece.wanted][end]) for end in (0, -1))
        assert numbers == thread[max(0, first - context) : last + context + 1]


def test_a_group_takes_each_field_from_the_first_row_that_has_it(tmp_path):
    heads = [("a", {"id": 1}), ("b", {}), ("a", {"id": 2, "article": "text"})]
    with open_ledger(tmp_path / "out.csv") as ledger:
        ledger.restart("run", [SheetRow({}, "", "", *head) for head in heads])
        entries = list(ledger.rows())
        assert [entry.number for entry in entries] == [1, 3, 2]
        assert ledger.head(entries[0].group) == {"id": 1, "article": "text"}


def test_results_outlive_a_failure_but_not_a_success(tmp_path):
    with pytest.raises(SearchUnavailableError), open_ledger(tmp_path / "out.csv") as ledger:
        ledger.restart("run", [SheetRow({}, "")] * 2)
        ledger.save([Result(1, b'"done"', False)])
        raise SearchUnavailableError("search_unreachable")
    with open_ledger(tmp_path / "out.csv") as ledger:
        assert (list(ledger.answers()), ledger.total) == (["done"], 2)
    assert list(tmp_path.iterdir()) == []


def test_a_second_run_on_one_output_is_refused(tmp_path):
    output = tmp_path / "out.csv"
    with open_ledger(output), pytest.raises(BusyError, match=r"out\.csv"), open_ledger(output):
        pass


def test_a_damaged_ledger_starts_afresh(tmp_path):
    (tmp_path / ".out.csv.progress").write_bytes(b"not a database" * 100)
    with open_ledger(tmp_path / "out.csv") as ledger:
        assert (ledger.identity, ledger.total) == (None, 0)
