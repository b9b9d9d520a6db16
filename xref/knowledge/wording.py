"""What a mention's own words say: a pronoun, a kind of thing, a title around a name."""

import re
from functools import lru_cache

import rjieba

from indexer.text import name_key, words
from xref.knowledge.kinds import FEMALE, MALE, PEOPLE, UNKNOWN, WORKS, Group
from xref.knowledge.spelling import model_name, short_key, syllables, with_digits

PRONOUNS = (
    *("他", "她", "你|您|妳", "它", "[他她它]们?[俩仨]|[他她它]们", "你们?[俩仨]|你们"),
    "[这那][个位俩些]?|人家|ta|其",
)

_KIN = (
    "爸爸?|妈妈?|父母|[父母]亲|儿子|女儿|孩子|[弟妹哥姐]+|老[公婆爸妈弟]|媳妇儿?"
    "|[男女]?朋友|同[事学]|室友|对象"
)
_DARLING = (
    "小?宝[宝贝]?|老[公婆板大]|哥哥|姐姐|弟弟|妹妹|[男女]神|偶像|爱豆|[欧偶][巴吧]"
    "|帅哥|美女|王子|公主"
)
_ROLE = (
    "导演|编剧|[男女]+主[角演]?|主[角演]|演员|教练|歌手|记者|作者|主持人?|代言人"
    "|小编|博主|楼主|原博"
)
_PERSONAL = "[他她你您妳]们?[俩仨]?"
_HEADS = {
    (Group.SCREEN,): "电影|影片|片子?|电视剧|剧集?|戏|节目|综艺|动画|[一这那]部|季|番",
    WORKS: "书|小说|原[著作]|歌曲?|首|专辑|作品",
    (Group.PRODUCT,): "手机|机[子器型]?|车子?|处理器|芯片|系统|[这那][款台代]|软件|游戏|系列|杯|版",
    (Group.ORGANISATION,): "公司|厂商?|[这那他她]家|队|品牌|牌子|官方|报|台",
    PEOPLE: f"{_KIN}|{_DARLING}|{_ROLE}|^{_PERSONAL}|[男女]?人|位|货|娃|[男女]?[孩生]|[男女]的?"
    "|爷|叔|总|导|老师|姑娘",
}
# Words that may stand for an entity without naming it. The learned filter has the last word.
REFERRING = re.compile(
    f"(?:[这那本此该整全][一个两俩几]?[部个款台首位本家辆]?)(?:{'|'.join(_HEADS.values())})"
    f"|(?:[两三几][个位]|俩)(?:{_ROLE}|人)|[两俩二三]人|两位|[这那](?:俩|两个|一?对)"
    f"|我的?(?:{_KIN})|{_DARLING}|{_ROLE}|电影|影片|片子|原著|{_PERSONAL}|它们?"
)

_PRONOUNS = [re.compile(pronoun) for pronoun in PRONOUNS]
_HEAD_KINDS = [(re.compile(f"(?:{heads})$"), kinds) for kinds, heads in _HEADS.items()]
_CLASSES = [
    re.compile(p) for p in (f"[我你].?(?:{_KIN})", _KIN, _DARLING, _ROLE, "[这那本此该整全].+")
]
_PLURAL = re.compile(
    "(?<![哥姐爷])们$|[两俩仨几]|[二三四五][人位个大家]|[这那一]对|[这那]些"
    "|男女|夫[妻妇]|[母父][女子]|姐妹|兄弟"
)
_PAIR = re.compile("[两俩二对]|男女|夫[妻妇]|[母父][女子]")
# Every maker has a 12, a 12 Pro and a Pro.
_BARE_MODEL = re.compile(r"\d{1,2}[a-z+]*|(?:pro|max|plus|ultra|mini)+")
_BEFORE_NAME = re.compile("^(?:[我你][们家的]*|[这那][个位]?|[小老阿大某姓])")
_AFTER_NAME = re.compile(
    "(?:[哥姐弟妹爷叔宝]+|导演?|老[师板]|先生|女士|同学|大[人叔神侠]|[男女]神|教练|sir"
    "|[总帅儿子的姨妈爸兄生酱崽])$"
)
_FEMALE = re.compile("[她妳女姐妹妈娘妞婆嫂姨媳妻母]|公主")
_MALE = re.compile("^他$|[男哥弟爷叔爸兄帅父]|老公|先生|[王儿]子")


class Wording:
    """A mention apart from its context. `core` is what remains of 冯导 or 小凯: 冯, 凯."""

    def __init__(self, folded: str) -> None:
        self.key = key = name_key(folded)
        self.short = short_key(with_digits(key))
        self.model = model_name(self.short)
        self.words = set(words(key))
        self.syllables = syllables(key)
        self.pronouns = [bool(pronoun.fullmatch(key)) for pronoun in _PRONOUNS]
        self.classes = [bool(pattern.fullmatch(key)) for pattern in _CLASSES]
        self.is_generic = any(self.pronouns) or bool(REFERRING.fullmatch(key))
        self.core = "" if self.is_generic else _AFTER_NAME.sub("", _BEFORE_NAME.sub("", key)) or key
        self.shifts = self.is_generic or bool(_BARE_MODEL.fullmatch(key))
        self.core_syllables = set(syllables(self.core))
        self.kinds = next((kinds for head, kinds in _HEAD_KINDS if head.search(key)), ())
        self.is_plural = bool(_PLURAL.search(key))
        self.is_pair = self.is_plural and bool(_PAIR.search(key))
        self.is_word = bool(rjieba.has_word(key))
        female, male = bool(_FEMALE.search(key)), bool(_MALE.search(key))
        self.gender = UNKNOWN if female == male else FEMALE if female else MALE

    def fit(self, kind: Group, gender: int) -> int:
        """1 if the words call for such an entity, -1 if they rule it out, else 0."""
        if self.gender * gender < 0:
            return -1
        return 0 if not self.kinds else 1 if kind in self.kinds else -1


wording_of = lru_cache(20_000)(Wording)
