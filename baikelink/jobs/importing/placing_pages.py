"""What becomes of a Wikipedia page whose title is stored already."""

from baikelink.jobs.importing.packing import PackedRow
from baikelink.jobs.importing.placing import Placer
from indexer.sameness import merged
from indexer.store.collection import unpack


class PagePlacer(Placer):
    def _place(self, row: PackedRow) -> None:
        number, record = self._collection.stored([row.article.id])[row.article.id]
        old, new = unpack(record), unpack(row.article.record)
        # A page's list of its redirects may name one that has since become an article.
        if row.is_implied and (self._was_met(number) or not old.redirect):
            self._report.skipped += 1
        elif 0 < new.version < old.version:
            self._update(number, old)
        elif old.redirect and new.lead and not new.redirect:
            self._update(number, new)
        elif self._was_met(number) and not new.version > old.version > 0:
            self._repeat(row, differs=old != new and not new.redirect)
        elif new.redirect:
            if not old.redirect:
                self._tell("now_redirects", new.title)
            self._update(number, new)
        else:
            both = merged(old, new)
            if new.lead:
                both.disambiguation, both.version = new.disambiguation, new.version
            self._update(number, both)
