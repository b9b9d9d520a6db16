"""Linking the rows of a sheet of titles, each with what was decided for it."""

from typing import NamedTuple, cast

from baikelink.home.linkers import Linkers
from baikelink.jobs.corrections.cells import CellReader
from baikelink.jobs.corrections.listing import entry_name
from baikelink.jobs.corrections.references import NONE
from baikelink.jobs.corrections.tables import as_cell
from baikelink.jobs.sheets.rows import Piece
from baikelink.jobs.sheets.title_tables import Confirmed, TitleAnswer, TitleQuestion
from baikelink.jobs.titles import link_titles, with_context
from clal.results import BY_CONTEXT, Direction, LinkResult, awaits_its_entry, error_result, withdraw
from indexer.messages import Message
from indexer.problems import InputError
from indexer.store.correction import Correction
from indexer.tables.table import cell_text
from indexer.text import clean_title


class Linking(NamedTuple):
    direction: Direction | None
    limit: int
    for_table: bool
    stored_first: bool


def link_rows(how: Linking, linkers: Linkers, piece: Piece[TitleQuestion]) -> list[TitleAnswer]:
    asked = (row.question for row in piece.rows if not row.error)
    titles = (with_context(each["title"], *each["told"]) for each in asked)
    results = link_titles(linkers, titles, limit=how.limit, direction=how.direction)
    return [
        _answer(
            how,
            linkers,
            row.question,
            error_result(row.question["title"], row.error) if row.error else next(results),
        )
        for row in piece.rows
    ]


def _answer(
    how: Linking, linkers: Linkers, asked: TitleQuestion, result: LinkResult
) -> TitleAnswer:
    """Whatever `confirmed` held stays, unless a decision takes its place."""
    filled, remarks = asked["filled"], list[str]()
    confirmed = Confirmed(cell=cell_text(filled["cell"])) if filled else Confirmed()
    if result["status"] != "error":
        is_by_context = BY_CONTEXT in result["notices"]
        if filled and is_by_context and not filled["is_copy"]:
            filled = {**filled, "for_row": True}
        own = Correction("row", clean_title(asked["title"]), place=asked["place"])
        decided = linkers.store.corrections.standing(own)
        if filled:
            cells = CellReader(linkers.store)
            try:
                written = cells.read(asked["title"], filled, asked["place"])
                gives_way = filled["is_copy"] or how.stored_first
                if not (gives_way and cells.was_decided(written, for_row=filled["for_row"])):
                    decided = written
                confirmed = Confirmed()
            except InputError as error:
                remarks.append(Message("confirmed_unread", reason=error.message))
        if decided:
            result = linkers.articles.link_as(decided, how.limit) | {"title": result["title"]}
            result["notices"] += linkers.title_notices()
        elif result["source"] == "known" or awaits_its_entry(result):
            # The row's context may have chosen one of the title's senses.
            titles = [asked["title"], *[result["resolved_title"]] * any(asked["told"])][::-1]
            said = (
                linkers.offline_articles.asked(t, result["direction"]).correction for t in titles
            )
            decided = next(filter(None, said), None)
        if decided:
            is_for_row = (
                bool(decided.step or (filled and filled["for_row"])) and decided.kind == "row"
            )
            confirmed = _confirmed(decided, result, is_for_row)
        elif is_by_context:
            confirmed["scope"] = "row"
        # Whoever wrote `no` or `check this` there did not accept the match.
        if remarks and not decided and result["status"] == "matched":
            withdraw(result, "review")
        result["notices"] += remarks
    answer = cast(TitleAnswer, _undegraded(result))
    if how.for_table:
        answer["article"], answer["confirmed"] = None, confirmed
        for candidate in answer["candidates"]:
            candidate["features"], candidate["summary"] = {}, ""
    return answer


def _confirmed(decided: Correction, result: LinkResult, is_for_row: bool) -> Confirmed:
    if result["direction"] == "en-zh":
        cell, sense = as_cell(decided), decided.english
    else:
        cell = decided.english_title or NONE
        sense = "".join(map(entry_name, decided.targets)) * (decided.kind == "row")
    scope = "row" if is_for_row else "title" * bool(decided.step)
    return Confirmed(cell=cell, sense=sense, scope=scope, day=decided.date[:10])


def _undegraded(result: LinkResult) -> LinkResult:
    """A sheet is kept and read later, so an answer that an online service failed is an error."""
    if "degraded" not in result:
        return result
    cause = result["degraded"]
    failed = error_result(result["title"], Message("sentence", text=cause), result["direction"])
    failed["degraded"] = cause
    return failed
