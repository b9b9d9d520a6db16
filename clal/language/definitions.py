"""What kind of thing an article is about, from the nouns that define it in either language."""

import re

from clal.language.spelling import plain_words

_NOUNS = {
    "person": (
        "actor actress singer songwriter musician rapper composer director producer writer author "
        "novelist poet painter artist politician statesman general officer emperor empress king "
        "queen prince princess monarch president minister player footballer athlete coach swimmer "
        "gymnast skater driver scientist physicist chemist mathematician philosopher economist "
        "historian engineer businessman entrepreneur journalist model born person human people",
        "演员 歌手 导演 作家 诗人 画家 学家 政治家 军事家 企业家 艺术家 音乐家 作曲家 思想家 "
        "运动员 球员 教练 主持人 模特 教授 皇帝 国王 总统 首相 将领 名将 大臣 官员 "
        "出生 生于 汉族 人物 ,男, ,女, ,字 毕业于",
    ),
    "character": ("character superhero", "角色 主角 主人公 中的人物 登场"),
    "film": ("film movie documentary", "电影 影片 剧情片 喜剧片 动作片 爱情片 纪录片 执导"),
    "series": (
        "tv television sitcom anime manga miniseries show drama comics",
        "电视剧 剧集 连续剧 美剧 韩剧 日剧 动画 漫画 节目",
    ),
    "music": ("song album single ep soundtrack", "歌曲 专辑 单曲 演唱的 作词 主题曲"),
    "book": (
        "novel book poem play magazine newspaper journal novella",
        "小说 图书 书籍 著作 出版的 一书 杂志 期刊 报纸 散文 作者是",
    ),
    "game": ("game", "游戏 手游"),
    "place": (
        "city town village county district province state country region capital municipality "
        "commune township subdistrict prefecture island islands river lake mountain mountains "
        "park station airport bridge temple stadium building place location",
        "位于 地处 隶属 下辖 城市 首都 首府 市镇 城镇 辖区 岛屿 河流 山脉 车站 坐落",
    ),
    "organisation": (
        "company corporation manufacturer brand band group duo club team university college "
        "school party organization organisation agency airline bank",
        "公司 集团 品牌 乐队 乐团 组合 俱乐部 球队 大学 学院 政党 组织 机构 成立于 创立于",
    ),
    "species": (
        "species genus plant bird fish animal mammal insect dinosaur tree fruit breed",
        "学名 植物 动物 鸟类 鱼类 恐龙 草本 乔木 灌木 一属 体长 物种",
    ),
    "word": ("word phrase idiom", "汉语词 词语 词汇 成语 汉字 读音 拼音"),
}
WORKS = frozenset({"film", "series", "music", "book", "game"})

_ENGLISH = {noun: kind for kind, (nouns, _) in _NOUNS.items() for noun in nouns.split()}
_CHINESE = {noun: kind for kind, (_, nouns) in _NOUNS.items() for noun in nouns.split()}
_CHINESE_NOUN = re.compile("|".join(sorted(_CHINESE, key=len, reverse=True)))
_DEFINITION = re.compile(
    r"\b(?:is|was|are|were) (?:an?|the|one of the|any) (?P<phrase>.+?)"
    r"(?=[,.;:(]| (?:of|in|on|by|for|from|to|at|with|that|which|who|and|or|best|known|written"
    r"|built|made|found)\b"
    r"|(?<=[a-z]{3}) [a-z]{3,}(?:ed|ing) (?:[A-Z]|by|in|on|at|to|as|for|an?|the)|$)"
)
_LIFE_DATES = re.compile(r"\bborn\b|\d{3,4}\s*[–-]\s*(?:\d+ )?[A-Z]\w+ [\d, ]*\d{3}\)")


def hypernym(lead: str, qualifier: str) -> str:
    """The noun that the lead's first sentence defines its subject by, else the qualifier's."""
    definition = _DEFINITION.search(lead[:400])
    words = plain_words(definition["phrase"] if definition else qualifier)
    return words[-1] if words else ""


def english_kind(name: str, qualifier: str, lead: str) -> str:
    definition = _DEFINITION.search(lead[:400])
    if definition and _LIFE_DATES.search(lead, 0, definition.start()):
        return "person"
    defining = plain_words(definition["phrase"]) if definition else []
    nouns = [*reversed(plain_words(qualifier)), *reversed(defining)]
    if kind := next((_ENGLISH[noun] for noun in nouns if noun in _ENGLISH), ""):
        return kind
    # `Pinggu District` is a place, but `Stephen King` is no king.
    ending = [_ENGLISH.get(word, "") for word in plain_words(name)[1:][-1:]]
    return ending[0] if ending in (["place"], ["organisation"]) else ""


def chinese_kind(folded: str) -> str:
    """The kind of the first defining noun in an entry's sense and opening words."""
    noun = _CHINESE_NOUN.search(folded)
    return _CHINESE[noun[0]] if noun else ""
