"""Streaming a user's XML, in whatever encoding it was saved."""

import re
from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from indexer.files import InputFile
from indexer.limits import MEGABYTE
from indexer.problems import InputError

# People type them, and programs pass them on although XML forbids them.
FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_DECLARED = re.compile(r"""<\?xml[^>]*encoding=["'](?!(?i:utf))([\w-]+)""")


def elements(file: InputFile) -> Iterator[Element]:
    """Each as it ends, with its tag out of its namespace. The caller clears what it has read."""
    # The old encodings are hard to tell apart, so there the file's own word counts.
    if file.encoding_notes and (declared := _DECLARED.match(file.text_head)):
        file = replace(file, encoding=declared[1])
    parser: XMLPullParser[Element] = XMLPullParser()
    try:
        with file.text() as stream:
            while text := stream.read(MEGABYTE):
                parser.feed(FORBIDDEN.sub(" ", text))
                for *_, element in parser.read_events():
                    if isinstance(element, Element):
                        element.tag = element.tag.rpartition("}")[2]
                        yield element
        parser.close()
    except ParseError as error:
        raise InputError("damaged_file", file=file.name, cause=error) from error
