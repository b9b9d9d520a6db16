"""A page's text once its markup is read, with the marks that the reader leaves in it."""

import re

CHINESE_NAME = re.compile("[\u3400-\u9fff][\u3400-\u9fff·]+")
# Noncharacters, which no page holds.
HEADING, END, NOTED = "\ufdd0", "\ufdd1", "\ufdd2"
NOTED_NAMES = re.compile(f"{NOTED}(.*?){NOTED}")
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


def plain_lines(text: str) -> list[str]:
    """The lines that hold words, without the gaps that dropped markup leaves."""
    text = _STRAY_MARKUP.sub("", text)
    for gap, filling in _GAPS:
        text = gap.sub(filling, text)
    return [line.strip() for line in text.split("\n") if any(map(str.isalnum, line))]
