"""Baike's markup as text and links, in a whole page or in a fragment that a crawler kept."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

# Citations, pictures and buttons. The React site adds a hash to each class name.
_NOT_TEXT = (
    "script, style, sup[class*=sup], sup[data-tag], .sup-anchor, .toggle, .title-prefix, "
    ".lemma-picture, .lemma-album, [class^=lemmaPicture], [class^=lemmaAlbum], [class^=expand]"
)


def without_furniture(html: str) -> LexborHTMLParser:
    page = LexborHTMLParser(html)
    for node in reversed(page.css(_NOT_TEXT)):
        node.decompose()
    for line_break in page.css("br"):
        line_break.replace_with("\r")
    return page


def text_of(node: LexborNode | None, between_lines: str = " ") -> str:
    if node is None:
        return ""
    lines = (" ".join(line.replace("\n", "").split()) for line in node.text().split("\r"))
    return between_lines.join(filter(None, lines))


def links_in(node: LexborNode) -> list[str]:
    return [link.attributes["href"] or "" for link in node.css("a[href*='/item/']")]
