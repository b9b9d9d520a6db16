"""`baikelink import`: articles, language links, glossaries, corrections and headlines."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from baikelink.commands.options import encoding_option, json_option
from baikelink.commands.output import note, print_json, print_table, say, worded
from indexer.messages import Message
from indexer.problems import InputError

if TYPE_CHECKING:
    from baikelink.home.folder import Home
    from baikelink.jobs.importing.preview import Preview
    from baikelink.jobs.importing.running import ImportKind, ImportResult

_NOUNS = {
    "baike": ("Baike entry", "Baike entries"),
    "wikipedia": ("Wikipedia page", "Wikipedia pages"),
    "links": ("known link", "known links"),
    "langlinks": ("language link", "language links"),
    "glossary": ("term pair", "term pairs"),
    "headlines": ("headline", "headlines"),
    "aliases": ("alias", "aliases"),
    "mentions": ("corrected mention", "corrected mentions"),
    "corrections": ("correction", "corrections"),
}
_AT_ONCE = {
    **dict.fromkeys(("links", "langlinks", "glossary"), "link TITLE"),
    "aliases": "comments TEXT",
    "mentions": "comments --input FILE --output FILE",
    "corrections": "corrections list",
}
_SHOWN_CHARACTERS = 160

_dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show the file's shape and its first records; store nothing."
)


@click.group()
@_dry_run_option
def import_group(dry_run: bool) -> None:
    """Add articles, language links, a glossary, corrections or headlines.

    Files may be compressed, and a folder stands for the files in it. Importing a file again
    changes nothing; a bad row is reported and the others are kept.

    \b
    Examples:
      baikelink import baike saved-pages --dry-run
      baikelink import wikipedia enwiki-latest-pages-articles.xml.bz2
      baikelink import glossary terms.tbx
    """
    click.get_current_context().meta["dry_run"] = dry_run


def _command(function: Callable[..., None]) -> click.Command:
    paths = click.argument(
        "paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
    )
    return import_group.command()(paths(encoding_option(_dry_run_option(json_option(function)))))


def _article_options(function: Callable[..., None]) -> Callable[..., None]:
    limit = click.option(
        "--limit", type=click.IntRange(min=1), metavar="N", help="Read only the first N records."
    )
    field_map = click.option(
        "--map",
        "maps",
        multiple=True,
        metavar="FIELD=COLUMN,...",
        help="Each field's column, as in title=词条名,summary=简介; with no header, title=1.",
    )
    return limit(field_map(function))


@_command
@_article_options
def baike(**options: Any) -> None:
    """Baike entries: saved pages, JSON, SQL, text files, Parquet, triples or a table.

    The first import of articles replaces the starter set.
    """
    _run("baike", **options)


@_command
@_article_options
def wikipedia(**options: Any) -> None:
    """English articles: XML, WikiExtractor, Enterprise or JSON Lines.

    The first import of articles replaces the starter set.
    """
    _run("wikipedia", **options)


@_command
def links(**options: Any) -> None:
    """Known pairs and corrections, which apply at once.

    JSON Lines of {title, baike_ids}, a table of `title` and `baike_id`, or the output of
    `baikelink link` with its `confirmed` column filled in with an id, a URL, `yes` or `none`.
    """
    _run("links", **options)


@_command
def langlinks(**options: Any) -> None:
    """English titles with their Chinese titles.

    A table of two columns, or Wikipedia's langlinks.sql.gz. That dump names pages by id, so give
    page.sql.gz with it, or import the articles first.
    """
    _run("langlinks", **options)


@_command
def glossary(**options: Any) -> None:
    """Your own English and Chinese terms, from a sheet or TBX. They win over other translations."""
    _run("glossary", **options)


@_command
def headlines(**options: Any) -> None:
    """News headlines, one a line, for comment linking."""
    _run("headlines", **options)


@_command
def aliases(**options: Any) -> None:
    """Nicknames, which apply at once: `alias` and `entity` (id, URL, title or `none`)."""
    _run("aliases", **options)


@_command
def mentions(**options: Any) -> None:
    """A mention table from `baikelink comments`, with its `confirmed` column filled in.

    A cell holds an id, a URL or a title; `yes`; `none` for no entry; or `ignore` for no mention.
    """
    _run("mentions", **options)


@_command
def corrections(**options: Any) -> None:
    """What `baikelink corrections export` or the corrections page wrote, in any home."""
    _run("corrections", **options)


def _run(
    kind: "ImportKind",
    paths: Sequence[Path],
    encoding: str | None,
    dry_run: bool,
    as_json: bool,
    limit: int | None = None,
    maps: Sequence[str] = (),
) -> None:
    from baikelink.home.folder import Home
    from baikelink.jobs.importing.preview import preview
    from baikelink.jobs.importing.running import Wanted, run_import
    from indexer.dumps.field_map import parse_field_map

    context = click.get_current_context()
    wanted = Wanted(kind, paths, encoding, parse_field_map(",".join(maps)), limit)
    home = Home(context.obj)
    if dry_run or context.meta["dry_run"]:
        _print_preview(preview(home, wanted, lambda row: note(row.message)), as_json)
    else:
        print_result(home, kind, run_import(home, wanted, lambda row: note(row.message)), as_json)


def print_result(home: "Home", kind: str, result: "ImportResult", as_json: bool) -> None:
    step = _AT_ONCE.get(kind, "build") if len(home.store.baike) else "import baike FILE"
    if as_json:
        rows = [{**row, "reason": worded(row["reason"])} for row in result["bad_rows"]]
        notices, errors = list(map(worded, result["notices"])), list(map(worded, result["errors"]))
        said = {"bad_rows": rows, "notices": notices, "errors": errors}
        print_json({**result, **said, "next": f"baikelink {step}"})
    else:
        _print_counts(_NOUNS[kind], result)
        note(*(f"Note: {worded(notice)}" for notice in result["notices"]))
        say(f"Next: baikelink {step}")
    if result["errors"]:
        raise InputError(Message.joined(result["errors"]))


def _counted(count: int, one: str, several: str) -> str:
    return f"{count:,} {one if count == 1 else several}"


def _print_counts(nouns: tuple[str, str], result: "ImportResult") -> None:
    counts = [f"{result['changed']:,} new or changed"]
    if result["skipped"]:
        counts.append(f"{result['skipped']:,} skipped as repeated, blank or no entry")
    if result["bad"]:
        counts.append(_counted(result["bad"], "bad row", "bad rows") + " left out")
    read = _counted(result["read"], *nouns)
    say(f"Read {read}: {', '.join(counts)}. The home has {result['total']:,}.")


def _print_preview(found: "Preview", as_json: bool) -> None:
    if as_json:
        print_json({**found, "notices": list(map(worded, found["notices"]))})
        return
    say(f"Shape: {', '.join(found['shapes']) or 'a list'}. Nothing was stored. It begins:")
    for entry in found["entries"]:
        say()
        print_table(("", ""), [(name, _shortened(value)) for name, value in entry.items()])
    note(*(f"Note: {worded(notice)}" for notice in found["notices"]))


def _shortened(value: object) -> str:
    text = " ".join(
        (value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)).split()
    )
    return text if len(text) <= _SHOWN_CHARACTERS else f"{text[:_SHOWN_CHARACTERS]}…"
