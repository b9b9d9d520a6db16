"""English articles, which users also refer to by URL."""

from indexer.addresses import is_web_address, parse_wikipedia_address
from indexer.article import Article
from indexer.problems import InputError
from indexer.store.collection import ADDRESS, Collection, Name
from indexer.store.database import Database
from indexer.text import title_key


class WikipediaCollection(Collection):
    def __init__(self, database: Database) -> None:
        super().__init__(database, "wikipedia", title_key)

    def title_in(self, typed: str) -> str:
        """The title that a Wikipedia URL names; other text is a title already."""
        address = parse_wikipedia_address(typed)
        if address is None:
            if is_web_address(typed):
                raise InputError("unknown_address")
            return typed
        if not (address.is_english or address.language == "zh"):
            raise InputError("other_wikipedia", language=address.language)
        # Each Wikipedia numbers its own pages.
        rows = self.named((address.page_id, ADDRESS)) if address.language == "en" else []
        if len(rows) == 1:
            return self.id_at(rows[0])
        if address.title:
            return address.title
        if address.page_id:
            raise InputError("unknown_page_id", page_id=address.page_id[:20])
        raise InputError("address_without_page")

    def _names(self, article: Article) -> list[Name]:
        address = parse_wikipedia_address(article.url) if "curid=" in article.url else None
        page_id = address.page_id if address else article.id
        names = super()._names(article)
        return [*names, (page_id, ADDRESS)] if page_id.isdigit() else names
