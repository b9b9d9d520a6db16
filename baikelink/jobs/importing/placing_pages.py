"""What becomes of a Wikipedia page whose title is stored already."""

from baikelink.jobs.importing.packing import PackedRow
from baikelink.jobs.importing.placing import Placer
from indexer.sameness import newer_page
from indexer.store.collection import unpack


class PagePlacer(Placer):
    def _place(self, row: PackedRow) -> None:
        number, record = self._collection.stored([row.article.id])[row.article.id]
        old, new = unpack(record), unpack(row.article.record)
        # A page's list of its redirects may name one that has since become an article.
        if row.is_implied and (self._was_met(number) or not old.redirect):
            self._report.skipped += 1
            return
        is_clear = 0 < new.version < old.version or new.version > old.version > 0
        if self._was_met(number) and not (
            is_clear or (old.redirect and not new.redirect and new.lead)
        ):
            self._repeat(row, differs=old != new and not new.redirect)
            return
        page = newer_page(old, new)
        if page.redirect and not old.redirect:
            self._tell("now_redirects", new.title)
        self._update(number, old, new, page)
