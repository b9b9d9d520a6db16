"""A text file that holds one entry: its infobox, its labelled fields, or its prose."""

import re
from pathlib import PurePath

from indexer.article import Article
from indexer.dumps.baike_text import tidy
from indexer.dumps.crawls.loose import SYNONYMS, field_key
from indexer.dumps.facts import entry_from_facts
from indexer.files import InputFile
from indexer.limits import MEGABYTE
from indexer.text import has_chinese, split_qualifier

_FACT = "$$"
_LABEL = re.compile(r"^([a-z_]{2,20}):[ \r]*$", re.MULTILINE)
# The crawler's own colon follows the page's.
_LABELLED_FACT = re.compile(r"([^：:，。]{1,20})：:(.*)")
_FIELD_OF = {name: field for field, names in SYNONYMS.items() for name in names} | {"url": "url"}
_SITE = re.compile(r"\s*[_-]\s*百度百科$")
_READ_CHARACTERS = 2000


def is_infobox(file: InputFile) -> bool:
    lines = _first_lines(file)
    return 2 * sum(line.count(_FACT) == 1 for line in lines) > len(lines)


def infobox_entry(file: InputFile) -> list[Article]:
    parted = (line.partition(_FACT) for line in file.text_head.splitlines())
    facts = [(name.strip(), value.strip()) for name, _, value in parted if value.strip()]
    return [entry_from_facts(_named(file), facts)]


def is_labelled(file: InputFile) -> bool:
    lines = _first_lines(file)
    fields = (_FIELD_OF.get(field_key(line)) for line in lines if _LABEL.match(line))
    return bool(lines and _LABEL.match(lines[0])) and "title" in fields


def labelled_entry(file: InputFile) -> list[Article]:
    _, *parts = _LABEL.split(file.text_head)
    record: dict[str, object] = {"infobox": (infobox := dict[str, str]())}
    for label, text in zip(parts[::2], parts[1::2], strict=True):
        lines = [(line, _LABELLED_FACT.match(line)) for line in text.splitlines() if line.strip()]
        infobox |= {fact[1]: fact[2] for _, fact in lines if fact}
        if field := _FIELD_OF.get(field_key(label)):
            record.setdefault(field, "\n\n".join(line for line, fact in lines if not fact))
    return [tidy(Article.from_record(record))]


def is_prose(file: InputFile) -> bool:
    """It opens with a sentence, and is named after what that is about."""
    text = "\n".join(_first_lines(file)[:5])
    is_table = any(mark in text for mark in ("\t", "|||", "。,", _FACT, '":')) or _is_csv(text)
    is_text = file.name.lower().endswith(".txt") and "。" in text and not is_table
    return is_text and _named(file)["title"] in text and has_chinese(text)


def _is_csv(text: str) -> bool:
    """Some crawls write their prose with ASCII commas, but a header ends in no full stop."""
    return text.count(",") > 4 and "。" not in text.partition("\n")[0]


def prose_entry(file: InputFile) -> list[Article]:
    title = _named(file)["title"]
    lines = [
        line for line in map(str.strip, file.text_head.splitlines()) if line not in ("", title)
    ]
    record = _named(file) | {"summary": lines[0], "body": "\n\n".join(lines[1:])}
    return [tidy(Article.from_record(record))]


def _first_lines(file: InputFile) -> list[str]:
    """An entry's file is read whole from its head."""
    text = file.text_head[:_READ_CHARACTERS] if len(file.head) < MEGABYTE else ""
    return [line for line in text.splitlines() if line.strip()]


def _named(file: InputFile) -> dict[str, str]:
    """The title and sense in 丝瓜.txt, 丝瓜/info.txt or 苹果（水果）_百度百科.txt."""
    path = PurePath(file.name)
    in_folder = path.stem.lower() in ("info", "index", "content", "text", "infobox")
    title, sense = split_qualifier(_SITE.sub("", path.parent.name if in_folder else path.stem))
    return {"title": title, "sense": sense}
