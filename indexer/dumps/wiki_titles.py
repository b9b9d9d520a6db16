"""Which Wikipedia titles name articles."""

import re

from indexer.text import clean_title

_OTHER_NAMESPACE = re.compile(
    r"(?i:(?:book|category|draft|file|help|image|media|mediawiki|module|portal|special|talk"
    r"|template|timedtext|user|wikipedia|wp|project)(?: talk)?:(?! )"
    r"|(?:category|file|image|commons|wikt|wiktionary|wikisource|wikiquote|wikibooks) ?:)"
    # Another wiki's prefix, such as `de:` or `s:`.
    r"|[a-z]{1,3}(?:-[a-z-]+)?:(?! )"
)


def is_article_title(title: str) -> bool:
    return bool(title) and not _OTHER_NAMESPACE.match(title)


def page_title(target: str) -> str:
    """A link's target as Wikipedia spells the page, without a `#Section`."""
    title = clean_title(target.partition("#")[0])
    return title[:1].upper() + title[1:]
