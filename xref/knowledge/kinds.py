"""An entry's type and gender, inferred from its text where the record does not say."""

import re
from enum import IntEnum

import rjieba

from indexer.article import Article
from indexer.text import fold


class Kind(IntEnum):
    PERSON = 0
    CHARACTER = 1
    SCREEN = 2
    WORK = 3
    PRODUCT = 4
    ORGANISATION = 5
    EVENT = 6
    OTHER = 7


MALE, UNKNOWN, FEMALE = -1, 0, 1
PEOPLE = (Kind.PERSON, Kind.CHARACTER)
WORKS = (Kind.SCREEN, Kind.WORK)
BRANDS = (Kind.PRODUCT, Kind.ORGANISATION)

_TYPES = {
    Kind.PERSON: "person people human",
    Kind.CHARACTER: "character",
    Kind.SCREEN: "film movie series show",
    Kind.WORK: "work book song album",
    Kind.PRODUCT: "product software game",
    Kind.ORGANISATION: "organisation organization company brand team group",
    Kind.EVENT: "event award",
    Kind.OTHER: "place location concept",
}
_NOUNS = {
    Kind.CHARACTER: ("角色|主人公|主角|虚构人物|[中的]人物|超级英雄|神话人物|反派"),
    Kind.PERSON: (
        "[演球队官议委动论说音究]员|歌手|导演|编剧|主持人?"
        "|[作画学术业治事想乐曲唱论法行险资书说]家|[艺诗词持始片作言导体纪办商军红乐夫]人|人士"
        "|[业作记学舞]者|教[练授师]|模特|网红|博主|主播|选手|[总主][统理席裁编]|[董理]事长"
        "|[市省部校院局]长|书记|皇[帝后]|国王|首相|将[领军]|名[将臣]|大臣|院士|律师"
        "|[程计影摄剪厨医]师|成员|之[子女妻父母]|[妻儿]子|女儿|丈夫|高管|ceo|执行官|人物|童星"
        "|[前中后][锋卫]|门将|得主|领袖"
    ),
    Kind.SCREEN: (
        "电影|[影情剧作画录幻争悚疑怖侠罪装记险难匪史育事幕][片剧]|电视剧|[网短续市像]剧|网络剧"
        "|剧集|[韩美日英港台]剧|节目|综艺|真人秀|脱口秀|动画|动漫|晚会|续集|第.[部季]|喜剧"
    ),
    Kind.WORK: (
        "小说|歌曲|单曲|专辑|[题尾]曲|插曲|著作|图书|书籍|漫画|[诗文]集|散文|名著|作品|话剧"
        "|歌剧|的歌"
    ),
    Kind.PRODUCT: (
        "手机|旗舰|机型|[能端门元屏销]机|芯片|处理器|传感器|系统|软件|应用|app|游戏|[手网]游"
        "|[汽轿跑动]车|车型|suv|电脑|笔记本|平板|耳机|相机|手表|产品|浏览器|架构|gpu|cpu|平台"
        "|引擎|框架"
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
    Kind.OTHER: (
        "[城级辖]市|[国]家|首都|省会|[政治辖景地]区|[个辖]县|[村镇]$|位于|[植动生合食]物|水果"
        "|果实|成语|词语|汉字|术语|概念|学科|疾病|菜|河流|山脉|岛屿|建筑|是指|节日|语言|行星"
        "|元素|朝代|称呼"
    ),
}
_KIND_OF_TYPE = {name: kind for kind, names in _TYPES.items() for name in names.split()}
# 小说家 and 媒体人 are people, though they begin like a work and an organisation.
_NOUN = re.compile(
    "|".join(f"(?P<{kind.name}>{nouns})(?![家人员队])" for kind, nouns in _NOUNS.items())
)
_ASIDE = re.compile(r"《[^》]*》|\([^)]*\)|“[^”]*”")
_CLAUSE_END = re.compile("[,。;]")
_BORN = re.compile(r"出生|生于|[,)][男女],|[,)]字.{1,3},")
_PARTICULAR = re.compile(r"公司|品牌|集团|旗下|推出|创[立办始建]|成立|演员|歌手|\d{4}年")
_DEFINING = re.compile("是指|[,泛]指|^指|汉语词|是一种|叫做|所谓")
_LIFE_FIELDS = ("出生日期", "出生地", "出生年份", "职业", "性别", "国籍", "毕业院校")
_FEMALE = re.compile("女(?![儿婿])|她|妻子|皇后|公主|影后|夫人|母亲")
_MALE = re.compile("男|(?<!其)他(?!们)|丈夫|皇帝|之子|影帝|父亲")
_FEMININE = frozenset(
    "娜婷丽莉芳玲萍娟妍颖倩雯琳璐媛婉莹薇梅兰菲琴燕霞慧淑美秀雪丹姗珊妮娅莎瑶蕾静怡茜芬凤娇玉英艳"
)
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
        return next((kind for kind in kinds if kind in (*WORKS, *BRANDS)), Kind.WORK)
    for clause in (entry.type, fold(entry.sense), clauses[0]):
        if (kind := _last_noun(clause)) is not None:
            return kind
    if _BORN.search(lead) or any(field in entry.infobox for field in _LIFE_FIELDS):
        return Kind.PERSON
    for clause in (*clauses[1:], *entry.tags):
        if (kind := _last_noun(clause)) is not None:
            return kind
    return _kind_of_name(entry.title, lead)


def infer_gender(entry: Article) -> int:
    """For a person. Entries tend to say when one is a woman, so silence leaves it open."""
    stated = (entry.gender or entry.infobox.get("性别", "")).lower()
    if stated in ("male", "m", "男", "female", "f", "女"):
        return MALE if stated in ("male", "m", "男") else FEMALE
    text = _ASIDE.sub("", entry.sense + entry.lead[:_LEAD_CHARACTERS])
    female, male = _FEMALE.search(text), _MALE.search(text)
    if female and not (male and male.start() < female.start()):
        return FEMALE
    if male:
        return MALE
    return FEMALE if entry.title[-1] in _FEMININE else UNKNOWN


def is_particular(lead: str) -> bool:
    """Whether an opening is about someone or something with a name, and not a word's meaning."""
    return bool(_PARTICULAR.search(lead)) and not _DEFINING.search(lead)


def _last_noun(clause: str) -> Kind | None:
    nouns = [match.lastgroup for match in _NOUN.finditer(clause)]
    return Kind[nouns[-1] or ""] if nouns else None


def _kind_of_name(title: str, lead: str) -> Kind:
    if lead.startswith("《"):
        return Kind.WORK
    if (kind := _last_noun(fold(title))) is not None:
        return kind
    if re.search(r"[a-z].*\d|\D\d", fold(title)):
        return Kind.PRODUCT
    is_name = len(title) <= 3 and rjieba.tag(fold(title))[0][1].startswith("nr")
    return Kind.PERSON if is_name or "·" in title else Kind.OTHER
