"""Every size limit, named once."""

from dataclasses import dataclass

MEGABYTE = 1024 * 1024


@dataclass(frozen=True)
class Limits:
    """The largest inputs that are accepted."""

    title_characters: int = 500
    comment_characters: int = 10_000
    article_characters: int = 200_000
    candidates: int = 50
    batch_titles: int = 10_000
    batch_comments: int = 10_000
    upload_bytes: int = 32 * MEGABYTE
    line_characters: int = 16 * MEGABYTE
    unpacked_bytes: int = 1024 * MEGABYTE
    unpacked_ratio: int = 200


LIMITS = Limits()
