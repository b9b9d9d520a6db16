"""What a span looks like, whichever entity it means."""

import re

from xref.context import Scene
from xref.knowledge.kinds import PEOPLE, WORKS, Group
from xref.knowledge.wording import Wording

# jieba's parts of speech. Others share the last place.
TAGS = (
    *("nr", "nrt", "nrfg", "nz", "nt", "ns", "n", "x", "eng", "m", "q", "r", "rr", "rz"),
    *("v", "vn", "a", "d", "p", "c", "uj", "ul", "t", "f", "j", "l", "i"),
)
_TAG_NUMBERS = {tag: number for number, tag in enumerate(TAGS)}
_CHARACTER_NAME = re.compile(r"\([^()]*(?:饰|配音)")

NAMES = (
    *(f"pronoun_{name}" for name in ("he", "she", "you", "it", "they", "you_all", "this")),
    *(f"word_for_{name}" for name in ("own_kin", "kin", "darling", "role", "this_thing")),
    *("is_generic", "is_plural", "is_word", "has_title", "said_gender"),
    *("calls_for_person", "calls_for_work", "calls_for_product"),
    *("length", "is_latin", "is_number", "has_number", "tag", "is_whole", "is_quoted", "offset"),
    *("article_uses", "article_uses_outside_names", "article_casts_it", "echoes", "echo_share"),
    *("article_people", "article_works", "article_products", "article_opens_with"),
    *("article_length", "comment_entities", "comment_people_before"),
)


def mention_features(scene: Scene, start: int, end: int, wording: Wording) -> tuple[float, ...]:
    article, comment = scene.article, scene.comment
    text = comment.text[start:end]
    first, uses, in_names = article.uses(text)
    kinds = [entity.group for entity in article.entities]
    echoes = scene.echoes(text)
    return (
        *wording.pronouns,
        *wording.classes,
        wording.is_generic,
        wording.is_plural,
        wording.is_word,
        wording.core not in ("", wording.key),
        wording.gender,
        Group.PERSON in wording.kinds,
        Group.SCREEN in wording.kinds,
        Group.PRODUCT in wording.kinds,
        end - start,
        text.isascii(),
        text.isdigit(),
        bool(wording.model.number),
        tag_number(comment.tags[start]),
        comment.is_whole(start, end),
        start in comment.quoted,
        min(start, 50),
        min(uses, 5),
        min(max(uses - in_names, 0), 5),
        uses > 0 and bool(_CHARACTER_NAME.match(article.text, first[0][1])),
        echoes,
        scene.share(echoes),
        sum(kind in PEOPLE for kind in kinds),
        sum(kind in WORKS for kind in kinds),
        kinds.count(Group.PRODUCT) + kinds.count(Group.ORGANISATION),
        kinds[0] if kinds else len(Group),
        min(len(article.text), 300),
        len(comment.entities),
        sum(e.group in PEOPLE and comment.spans[e.row][0][1] <= start for e in comment.entities),
    )


def tag_number(tag: str) -> int:
    return _TAG_NUMBERS.get(tag, len(TAGS))
