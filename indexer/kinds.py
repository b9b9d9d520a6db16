"""What kind of thing an entry is about, inferred from its text where the record does not say."""

import re
from enum import StrEnum, auto

from indexer.article import Article
from indexer.text import fold


class Kind(StrEnum):
    """`WORK` is a work of no known sort."""

    PERSON = auto()
    CHARACTER = auto()
    FILM = auto()
    SERIES = auto()
    MUSIC = auto()
    BOOK = auto()
    WORK = auto()
    GAME = auto()
    PRODUCT = auto()
    ORGANISATION = auto()
    EVENT = auto()
    PLACE = auto()
    SPECIES = auto()
    WORD = auto()
    CONCEPT = auto()
    UNKNOWN = ""


WORKS = frozenset({Kind.FILM, Kind.SERIES, Kind.MUSIC, Kind.BOOK, Kind.WORK, Kind.GAME})

# What records call a kind, besides its own name.
_TYPES = {
    Kind.PERSON: "people human",
    Kind.FILM: "movie",
    Kind.SERIES: "show",
    Kind.MUSIC: "song album",
    Kind.PRODUCT: "software",
    Kind.ORGANISATION: "organization company brand team group",
    Kind.EVENT: "award",
    Kind.PLACE: "location",
}
_NOUNS = {
    Kind.CHARACTER: "角色|主人公|主角|虚构人物|[中的]人物|超级英雄|神话人物|反派",
    Kind.PERSON: (
        "[演球队官议委动论说音究]员|歌手|导演|编剧|主持人?"
        "|[作画学术业治事想乐曲唱论法行险资书说]家|[艺诗词持始片作言导体纪办商军红乐夫]人|人士"
        "|[业作记学舞]者|教[练授师]|模特|网红|博主|主播|选手|[总主][统理席裁编]|[董理]事长"
        "|[市省部校院局]长|书记|皇[帝后]|国王|首相|将[领军]|名[将臣]|大臣|院士|律师"
        "|[程计影摄剪厨医]师|成员|之[子女妻父母]|[妻儿]子|女儿|丈夫|高管|ceo|执行官|人物|童星"
        "|[前中后][锋卫]|门将|得主|领袖"
    ),
    Kind.FILM: "电影|[影情剧作画录幻争悚疑怖侠罪装记险难匪史育事幕]片|续集|喜剧",
    Kind.SERIES: (
        "[影情剧作画录幻争悚疑怖侠罪装记险难匪史育事幕网短续市像韩美日英港台]剧|电视剧|网络剧"
        "|剧集|节目|综艺|真人秀|脱口秀|动画|动漫|晚会|第.[部季]"
    ),
    Kind.MUSIC: "歌曲|单曲|专辑|[题尾]曲|插曲|的歌",
    Kind.BOOK: "小说|著作|图书|书籍|漫画|[诗文]集|散文|名著|话剧|歌剧",
    Kind.WORK: "作品",
    Kind.GAME: "游戏|[手网]游",
    Kind.PRODUCT: (
        "手机|旗舰|机型|[能端门元屏销]机|芯片|处理器|传感器|系统|软件|应用|app|[汽轿跑动]车|车型"
        "|suv|电脑|笔记本|平板|耳机|相机|手表|产品|浏览器|架构|gpu|cpu|平台|引擎|框架"
    ),
    Kind.ORGANISATION: (
        "公司|集团|企业|品牌|厂商|[造营应]商|[球家表排足篮]队|俱乐部|组合|乐[队团]|[男女剧]团"
        "|大学|学[院校]|协会|组织|机构|电视台|卫视|频道|[日晚周商时]报|报纸|杂志|[周期]刊|媒体"
        "|网站|银行|工作室|制片厂|[版讯]社|政党|委员会|联盟|基金会?"
    ),
    Kind.EVENT: (
        "[联比标请开级杯大]赛|赛事|[运博览唱]会|[影视乐]节|[影乐学视曲项]奖|奖项|典礼|盛典"
        "|战[争役]|事件"
    ),
    Kind.PLACE: (
        "[城级辖]市|国家|首[都府]|省会|[政治辖景地]区|[个辖]县|[村镇]$|位于|地处|坐落|河流|山脉"
        "|岛屿|建筑|车站"
    ),
    Kind.SPECIES: "[植动生]物|水果|果实|[鸟鱼]类|恐龙|草本|[乔灌]木|物种",
    Kind.WORD: "成语|词[语汇]|汉字",
    Kind.CONCEPT: "[合食]物|术语|概念|学科|疾病|菜|是指|节日|语言|行星|元素|朝代|称呼",
}
_KIND_OF_TYPE = {name: kind for kind in Kind for name in f"{kind} {_TYPES.get(kind, '')}".split()}
# 小说家 and 媒体人 are people, though they begin like a work and an organisation.
_NOUN = re.compile(
    "|".join(f"(?P<{kind.name}>{nouns})(?![家人员队])" for kind, nouns in _NOUNS.items())
)
_CLAUSE_END = re.compile("[,。;]")
_BORN = re.compile(r"出生|生于|[,)][男女],|[,)]字.{1,3},")
_LIFE_FIELDS = ("出生日期", "出生地", "出生年份", "职业", "性别", "国籍", "毕业院校")
_ASIDE = re.compile(r"《[^》]*》|\([^)]*\)|“[^”]*”|根据[^,。]*改编|改编自[^,。]*")
_MAY_HAVE_TITLE_MARKS = WORKS | {Kind.PRODUCT, Kind.ORGANISATION}
_LEAD_CHARACTERS = 120


def infer_kind(entry: Article) -> Kind:
    """Chinese puts the noun last, so the last noun of the first telling clause decides."""
    if (stated := _KIND_OF_TYPE.get(entry.type.lower())) is not None:
        return stated
    lead = fold(entry.lead[:_LEAD_CHARACTERS])
    opening = _ASIDE.sub("", lead).removeprefix(fold(entry.title))
    clauses = _CLAUSE_END.split(opening)[:4]
    if lead.startswith(f"《{fold(entry.title)}》"):
        # A work's opening names its makers too.
        kinds = map(_last_noun, (entry.type, fold(entry.sense), *clauses))
        return next((kind for kind in kinds if kind in _MAY_HAVE_TITLE_MARKS), Kind.WORK)
    for clause in (entry.type, fold(entry.sense), clauses[0]):
        if (kind := _last_noun(clause)) is not None:
            return kind
    if _BORN.search(lead) or any(field in entry.infobox for field in _LIFE_FIELDS):
        return Kind.PERSON
    for clause in (*clauses[1:], *entry.tags):
        if (kind := _last_noun(clause)) is not None:
            return kind
    return _kind_of_name(entry.title, lead)


def are_different(first: str, second: str) -> bool:
    """Whether two known kinds cannot be one thing's."""
    is_vague = Kind.WORK in (first, second) and {first, second} <= WORKS
    return bool(first and second) and first != second and not is_vague


def _last_noun(clause: str) -> Kind | None:
    nouns = [match.lastgroup for match in _NOUN.finditer(clause)]
    return Kind[nouns[-1] or ""] if nouns else None


def _kind_of_name(title: str, lead: str) -> Kind:
    import rjieba

    if lead.startswith("《"):
        return Kind.WORK
    if (kind := _last_noun(fold(title))) is not None:
        return kind
    if re.search(r"[a-z].*\d|\D\d", fold(title)):
        return Kind.PRODUCT
    is_name = len(title) <= 3 and rjieba.tag(fold(title))[0][1].startswith("nr")
    return Kind.PERSON if is_name or "·" in title else Kind.UNKNOWN
