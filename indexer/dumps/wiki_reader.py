"""Reading parsed wikitext as text, links, infobox and categories."""

import html
import re
from typing import Any

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.parser import ParserError

from indexer.dumps.wiki_lines import CHINESE_NAME, END, HEADING, NOTED, NOTED_NAMES, plain_lines
from indexer.dumps.wiki_pages import lists_senses
from indexer.dumps.wiki_templates import template_text
from indexer.dumps.wiki_titles import is_article_title, page_title
from indexer.problems import InputError
from indexer.text import has_chinese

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
_BACK_MATTER = re.compile(
    r"references|notes|footnotes|citations|sources|see also|further reading|external links", re.I
)


class PageReader:
    """Renders parsed wikitext as text, and notes what it passes."""

    def __init__(self) -> None:
        self.links: list[str] = []
        self.categories: list[str] = []
        self.infobox: dict[str, str] = {}
        self.own_names: list[str] = []
        self.disambiguation = False

    def read(self, title: str, wikitext: str) -> str:
        try:
            # Unbalanced quotes are common, and would make the parser give up on their surroundings.
            return self.text(mwparserfromhell.parse(wikitext, skip_style_tags=True))
        except (ParserError, RecursionError) as error:
            raise InputError("unparsed_wikitext", title=title) from error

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
                return END if is_end else f"\n{HEADING}{title}\n"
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
            note = PageReader()._arguments(template).values()
            return f"{NOTED}{' '.join(CHINESE_NAME.findall(' '.join(note)))}{NOTED}"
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
                lines = [line.strip("*,; ") for line in plain_lines(NOTED_NAMES.sub("", value))]
                self.infobox.setdefault(field.replace("_", " "), ", ".join(lines))

    def _arguments(self, template: nodes.Template) -> dict[str, str]:
        return {self.text(a.name).strip(): self.text(a.value).strip() for a in template.params}
