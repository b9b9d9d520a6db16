"""Every size limit, named once."""

from dataclasses import dataclass

from indexer.messages import Message
from indexer.problems import LimitError

MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    """The largest inputs that are accepted."""

    title_characters: int = 500
    comment_characters: int = 10_000
    article_characters: int = 200_000
    candidates: int = 50
    batch_titles: int = 10_000
    batch_candidates: int = 100_000
    batch_comments: int = 10_000
    batch_characters: int = 1_000_000
    batch_article_characters: int = 5_000_000
    batch_mentions: int = 50_000
    columns: int = 1_000
    upload_files: int = 50
    upload_cells: int = 1_000_000
    upload_bytes: int = 32 * MEGABYTE
    import_files: int = 2_000
    import_bytes: int = 4096 * MEGABYTE
    line_characters: int = 16 * MEGABYTE
    unpacked_bytes: int = 1024 * MEGABYTE
    unpacked_ratio: int = 200

    def check(self, name: str, amount: int) -> None:
        """Raises if `amount` is past the limit of this name."""
        if amount > (limit := getattr(self, name)):
            raise LimitError("past_limit", limit=limit, what=Message(f"limit_{name}"))


LIMITS = Limits()
