"""`import links`: known pairs from JSON Lines, a plain table or a corrected batch output."""

from collections.abc import Iterable

from baikelink.home.folder import Home
from baikelink.jobs.importing.link_rows import LinkReader
from baikelink.jobs.importing.references import note_unknown
from baikelink.jobs.importing.report import ImportReport
from indexer.files import InputFile
from indexer.messages import Message
from indexer.store.lists import KnownLink


def import_links(home: Home, files: Iterable[InputFile], report: ImportReport) -> None:
    with home.writing():
        # Beside the starter, a URL stays as it was written, to be found among the user's entries.
        reader = LinkReader(home.store, report.bad_row, report.notice, as_written=home.on_starter)
        links = _last_of_each(files, reader, report)
        report.read = len(links)
        report.require_usable_rows(may_be_empty=True)
        report.changed = home.own.links.add(links)
        note_unknown(home.store.baike, (each for link in links for each in link.baike_ids), report)


def _last_of_each(
    files: Iterable[InputFile], reader: LinkReader, report: ImportReport
) -> list[KnownLink]:
    links: dict[str, KnownLink] = {}
    disputed = []
    for file in files:
        for link in report.until_break(reader.read(file)):
            report.skipped += link.title in links
            if links.get(link.title, link) != link:
                disputed.append(link.title)
            links[link.title] = link
    if disputed:
        report.notice(Message("rows_disagree", disputed=disputed))
    return list(links.values())
