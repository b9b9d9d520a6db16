"""Checking the threads that users send, with or without answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from indexer.files import BadRow, InputFile
from indexer.limits import LIMITS, too_much
from indexer.problems import InputError, LimitError

Span = tuple[int, int]

_MOST_OVERLAP = 10


class Comment(NamedTuple):
    """`spans` is None where the mentions are to be found. `record` is the comment as given."""

    text: str
    spans: list[Span] | None
    record: Mapping[str, Any]

    def answers(self) -> dict[Span, list[str]]:
        """The entity ids of each labelled span."""
        labels = self.record.get("mentions") or []
        return {(m["start"], m["end"]): list(map(str, m["entities"])) for m in labels}


class Thread(NamedTuple):
    article: str
    comments: list[Comment]
    record: Mapping[str, Any]


@dataclass
class Allowance:
    """The mentions that one request may have. Only finding them tells how many there are."""

    most: int | None = None
    spent: int = 0

    def spend(self, mentions: int) -> None:
        self.spent += mentions
        if self.most is not None and self.spent > self.most:
            raise too_much(self.most, "mentions")


def parse_thread(record: Mapping[str, Any]) -> Thread:
    """Raises InputError, naming the comment, unless the record is a thread."""
    if not isinstance(record, Mapping):
        raise InputError("A thread must be an object with `comments`.")
    article, comments = record.get("article"), record.get("comments")
    if not isinstance(article, str | None):
        raise InputError("`article` must be text.")
    if article and len(article) > LIMITS.article_characters:
        raise LimitError(f"The article is longer than {LIMITS.article_characters:,} characters.")
    if not isinstance(comments, list | tuple) or not comments:
        raise InputError("`comments` must be a list with at least one comment.")
    if len(comments) > LIMITS.batch_comments:
        raise LimitError(f"A thread may have {LIMITS.batch_comments:,} comments. Split it.")
    parsed = [_comment(given, number) for number, given in enumerate(comments, 1)]
    return Thread(article or "", parsed, record)


def check_size(threads: Sequence[Mapping[str, Any]]) -> None:
    """Refuses threads that are too much for one request, before any is linked."""
    parsed = list(map(parse_thread, threads))
    comments = [comment for thread in parsed for comment in thread.comments]
    if sum(map(len, {thread.article for thread in parsed})) > LIMITS.batch_article_characters:
        raise too_much(LIMITS.batch_article_characters, "characters of different articles")
    if sum(len(comment.text) for comment in comments) > LIMITS.batch_characters:
        raise too_much(LIMITS.batch_characters, "characters of comments")
    if sum(len(comment.spans or ()) for comment in comments) > LIMITS.batch_mentions:
        raise too_much(LIMITS.batch_mentions, "mentions")


def read_threads(file: InputFile, *, labelled: bool) -> list[Thread]:
    """The threads of a JSON Lines file. A bad row stops the reading, with its line."""
    threads = []
    for line, record in file.json_lines():
        if record.get("comments") == []:
            continue
        try:
            threads.append(parse_thread(record))
            if labelled:
                _require_answers(threads[-1])
        except InputError as error:
            raise InputError(str(BadRow(file.name, line, str(error)))) from error
    if not threads:
        raise InputError(f"{file.name} holds no comments.")
    if labelled and not any(comment.spans for thread in threads for comment in thread.comments):
        raise InputError(f"{file.name} has no labelled mentions.")
    return threads


def _comment(given: object, number: int) -> Comment:
    record = {"text": given} if isinstance(given, str) else given
    if not isinstance(record, Mapping) or not isinstance(text := record.get("text"), str):
        raise InputError(f"Comment {number} must be text, or an object with `text`.")
    if len(text) > LIMITS.comment_characters:
        raise LimitError(
            f"Comment {number} is longer than {LIMITS.comment_characters:,} characters."
        )
    if (mentions := record.get("mentions")) is None:
        return Comment(text, None, record)
    if not isinstance(mentions, list | tuple):
        raise InputError(f"Comment {number}: `mentions` must be a list.")
    spans = [_span(mention, len(text), number) for mention in mentions]
    # Each mention repeats its text in the result.
    if sum(end - start for start, end in spans) > _MOST_OVERLAP * len(text):
        raise LimitError(
            f"Comment {number}: its mentions cover the text more than {_MOST_OVERLAP} times over."
        )
    return Comment(text, spans, record)


def _span(mention: object, length: int, number: int) -> Span:
    given = mention if isinstance(mention, Mapping) else {}
    start, end = given.get("start"), given.get("end")
    if type(start) is not int or type(end) is not int:
        raise InputError(f"Comment {number}: a mention needs whole numbers as `start` and `end`.")
    if not 0 <= start < end <= length:
        raise InputError(
            f"Comment {number}: the span {start} to {end} is empty or outside its text, which has "
            f"{length} characters. Offsets count code points, and `end` is exclusive."
        )
    return start, end


def _require_answers(thread: Thread) -> None:
    for number, comment in enumerate(thread.comments, 1):
        for mention in comment.record.get("mentions") or []:
            if not isinstance(mention.get("entities"), list):
                raise InputError(
                    f"Comment {number}: each mention needs `entities`, a list (empty for NIL)."
                )
