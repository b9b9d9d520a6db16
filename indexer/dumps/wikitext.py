"""Turning a page's wikitext into an article: lead, body, links, infobox and categories."""

import html
import re
from typing import Any

import mwparserfromhell
from mwparserfromhell import nodes

from indexer.article import Article
from indexer.dumps.wiki_pages import lists_senses
from indexer.dumps.wiki_templates import template_text
from indexer.dumps.wiki_titles import is_article_title, page_title
from indexer.text import has_chinese

_REDIRECT = re.compile(r"\s*#REDIRECT\s*:?\s*\[\[:?([^\]|]+)", re.IGNORECASE)
# Footnotes are half of a page's markup; cutting them first halves the parser's time.
_UNSEEN = re.compile(r"<!--.*?-->|<ref\b[^<>]*/>|<ref\b[^<>]*>.*?</ref\s*>", re.DOTALL | re.I)
_UNSEEN_TAGS = (
    *("ref", "references", "table", "gallery", "imagemap", "timeline", "graph", "mapframe"),
    *("math", "chem", "ce", "score", "hiero", "syntaxhighlight", "source", "includeonly"),
)
_INFOBOX = re.compile(r"infobox|.*(taxobox|speciesbox)|chembox|drugbox|geobox")
_LAYOUT_FIELD = re.compile(
    r"image|img|logo|caption|map|size|width|signature|(^|_)(alt|flag|photo|style|module|embed)"
    r"|^(lat|long)([dms]|ns|ew)$"
)
_NOTE = re.compile(r"efn(-\w+)?|refn|notetag")
_CHINESE_BOX = re.compile(r"(infobox )?chinese(/chinese)?|infobox (east asian|chinese) name")
_CHINESE_NAME = re.compile("[\u3400-\u9fff][\u3400-\u9fff·]+")
_FIRST_SENTENCE = re.compile(r".*?(?:\b(?:is|was|are|were)\b.*?\.(?=\s|$)|$)", re.DOTALL)
_BACK_MATTER = re.compile(
    r"references|notes|footnotes|citations|sources|see also|further reading|external links", re.I
)
# Noncharacters, which no page holds.
_HEADING, _END, _NOTED = "\ufdd0", "\ufdd1", "\ufdd2"
_NOTED_NAMES = re.compile(f"{_NOTED}(.*?){_NOTED}")
# What a page's own mistakes, such as an unclosed table, leave unparsed.
_STRAY_MARKUP = re.compile(
    r"^[ \t]*(?:\{\||[|!]).*$|'{2,}|__[A-Z]+__|\[\[|\]\]|\{\{|\}\}|</?[a-zA-Z][^<>\n]*>", re.M
)
_GAPS = (
    (re.compile(r"[^\S\n]{2,}|[^\S\n ]"), " "),
    (re.compile(r"\((?: ?[,;])+ ?|\( "), "("),
    (re.compile(r"[ ,;]{1,9}\)"), ")"),
    (re.compile(r" \(\)| (?=[,;.](?:\s|$))"), ""),
    (re.compile(r"([,;])(?: ?[,;])+"), r"\1"),
)


def wiki_article(title: str, page_id: str, wikitext: str) -> Article:
    if redirect := _REDIRECT.match(wikitext):
        page, mark, section = html.unescape(redirect[1]).partition("#")
        target = page_title(page) + mark + section.strip()
        return Article.from_record({"title": title, "id": page_id, "redirect": target})
    reader = _PageReader()
    # Unbalanced quotes are common, and would make the parser give up on what surrounds them.
    text = reader.text(mwparserfromhell.parse(_UNSEEN.sub("", wikitext), skip_style_tags=True))
    # A note further on gives the name of someone or something else.
    opening = _FIRST_SENTENCE.findall(text.partition(_HEADING)[0])[0]
    names = _CHINESE_NAME.findall(" ".join([*_NOTED_NAMES.findall(opening), *reader.own_names]))
    text = _NOTED_NAMES.sub("", text)
    lead, *sections = map(plain_lines, text.partition(_END)[0].split(_HEADING))
    record = {
        "title": title,
        "id": page_id,
        "summary": "\n\n".join(lead),
        "body": "\n\n".join(line for lines in sections if len(lines) > 1 for line in lines),
        "aliases": names,
        "infobox": reader.infobox,
        "tags": reader.categories,
        "links": reader.links,
        "disambiguation": reader.disambiguation or title.endswith("(disambiguation)"),
    }
    return Article.from_record(record)


def plain_lines(text: str) -> list[str]:
    """The lines that hold words, without the gaps that dropped markup leaves."""
    text = _STRAY_MARKUP.sub("", text)
    for gap, filling in _GAPS:
        text = gap.sub(filling, text)
    return [line.strip() for line in text.split("\n") if any(map(str.isalnum, line))]


class _PageReader:
    """Renders parsed wikitext as text, and notes what it passes."""

    def __init__(self) -> None:
        self.links: list[str] = []
        self.categories: list[str] = []
        self.infobox: dict[str, str] = {}
        self.own_names: list[str] = []
        self.disambiguation = False

    def text(self, code: Any) -> str:
        return "".join(map(self._node, code.nodes)) if code else ""

    def _node(self, node: nodes.Node) -> str:
        match node:
            case nodes.Text():
                return str(node.value)
            case nodes.Wikilink():
                return self._link(node)
            case nodes.Template():
                return self._template(node)
            case nodes.Tag():
                return self._tag(str(node.tag).lower(), node.contents)
            case nodes.Heading():
                title = self.text(node.title).strip()
                is_end = node.level == 2 and _BACK_MATTER.fullmatch(title)
                return _END if is_end else f"\n{_HEADING}{title}\n"
            case nodes.ExternalLink():
                return self.text(node.title if node.brackets else node.url)
            case nodes.HTMLEntity():
                return html.unescape(str(node))
        return ""

    def _tag(self, name: str, contents: Any) -> str:
        if name in _UNSEEN_TAGS:
            return ""
        return ("\n" if name in ("br", "li", "dd", "p") else "") + self.text(contents)

    def _link(self, link: nodes.Wikilink) -> str:
        written = self.text(link.title).strip()
        target = written.removeprefix(":")
        if is_article_title(target):
            self.links.append(page_title(target))
        elif target.lower().startswith("category:") and target == written:
            self.categories.append(page_title(target.partition(":")[2]))
            return ""
        elif target == written and (not link.text or target.lower().startswith(("file", "image"))):
            return ""
        return self.text(link.text) or target

    def _template(self, template: nodes.Template) -> str:
        name = " ".join(str(template.name).lower().replace("_", " ").split())
        if lists_senses(name):
            self.disambiguation = True
        elif _NOTE.fullmatch(name):
            note = _PageReader()._arguments(template).values()
            return f"{_NOTED}{' '.join(_CHINESE_NAME.findall(' '.join(note)))}{_NOTED}"
        elif _CHINESE_BOX.fullmatch(name):
            self._box(template, ("s", "c", "t"))
        elif _INFOBOX.match(name):
            self._box(template, ("native_name",))
        elif name.startswith("formatnum:"):
            return self.text(template.name).partition(":")[2]
        return template_text(name, lambda: self._arguments(template))

    def _box(self, template: nodes.Template, name_fields: tuple[str, ...]) -> None:
        """Only the first box that gives Chinese names is surely about the page's subject."""
        arguments = self._arguments(template)
        names = [arguments[field] for field in name_fields if has_chinese(arguments.get(field, ""))]
        self.own_names = self.own_names or names
        for field, value in arguments.items():
            if not field.isdigit() and not _LAYOUT_FIELD.search(field.lower()):
                lines = [line.strip("*,; ") for line in plain_lines(_NOTED_NAMES.sub("", value))]
                self.infobox.setdefault(field.replace("_", " "), ", ".join(lines))

    def _arguments(self, template: nodes.Template) -> dict[str, str]:
        return {self.text(a.name).strip(): self.text(a.value).strip() for a in template.params}
