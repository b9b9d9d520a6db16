"""Importing saved pages, and ten times as many: time and memory of the whole process."""

import re
from itertools import cycle
from pathlib import Path
from typing import Any

from benchmarks.driver import Baikelink

_LEMMA_ID = re.compile(rb'(?<=emmaId=)\d+|(?<=data-lemmaid=")\d+')


def run(data: Path, work: Path, pages: int = 500) -> dict[str, Any]:
    """The samples lie beside the data, in `formats/crawls`."""
    paths = sorted((data.parent / "formats" / "crawls").glob("saved-pages-*/*.html"))
    found = (
        (html, _LEMMA_ID.search(html, html.find(b"/planet/talk")))
        for html in map(Path.read_bytes, paths)
    )
    samples, figures = [(html, own[0]) for html, own in found if own], {}
    for name, count in {"small": pages, "large": 10 * pages}.items():
        (folder := work / name).mkdir()
        for number, (html, own) in zip(range(count), cycle(samples)):
            (folder / f"{number}.html").write_bytes(html.replace(own, b"%d" % (10**8 + number)))
        usage = Baikelink(work / f"{name}-home").run("import", "baike", folder)
        figures[name] = {
            "a_second": round(count / usage.seconds),
            "said": usage.output,
            **usage.figures(),
        }
    return figures
