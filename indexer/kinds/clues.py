"""What an entry's title, sense and opening show of its kind, as hashed and weighted clues."""

import re
from itertools import pairwise
from zlib import crc32

from indexer.article import Article
from indexer.text import fold, split_qualifier

# Nouns of one kind share a clue, so that a rare one needs no example of its own.
_NOUNS = {
    "character": "角色|主人公|主角|虚构人物|[中的]人物|超级英雄|神话人物|反派",
    "person": (
        "[演球队官议委动论说音究]员|歌手|导演|编剧|主持人?"
        "|[作画学术业治事想乐曲唱论法行险资书说]家|[艺诗词持始片作言导体纪办商军红乐夫]人|人士"
        "|[业作记学舞]者|教[练授师]|模特|网红|博主|主播|选手|[总主][统理席裁编]|[董理]事长"
        "|[市省部校院局]长|书记|皇[帝后]|国王|首相|将[领军]|名[将臣]|大臣|院士|律师"
        "|[程计影摄剪厨医]师|成员|之[子女妻父母]|[妻儿]子|女儿|丈夫|高管|ceo|执行官|人物|[童女男明影歌球]星"
        "|[前中后][锋卫]|门将|得主|领袖"
    ),
    "film": "电影|[影情剧作画录幻争悚疑怖侠罪装记险难匪史育事幕]片|续集|喜剧",
    "series": (
        "[影情剧作画录幻争悚疑怖侠罪装记险难匪史育事幕网短续市像韩美日英港台]剧|电视剧|网络剧"
        "|剧集|节目|综艺|真人秀|脱口秀|动画|动漫|晚会|第.[部季]"
    ),
    "music": "歌曲|单曲|专辑|[题尾]曲|插曲|的歌",
    "book": "小说|著作|图书|书籍|漫画|[诗文]集|散文|名著|话剧|歌剧",
    "work": "作品",
    "game": "游戏|[手网]游",
    "product": (
        "手机|旗舰|机型|[能端门元屏销]机|芯片|处理器|传感器|系统|软件|应用|app|[汽轿跑动]车|车型"
        "|suv|电脑|笔记本|平板|耳机|相机|手表|产品|浏览器|架构|gpu|cpu|平台|引擎|框架"
    ),
    "organisation": (
        "公司|集团|企业|品牌|厂商|[造营应]商|[球家表排足篮]队|俱乐部|组合|乐[队团]|[男女剧]团"
        "|大学|学[院校]|协会|组织|机构|电视台|卫视|频道|[日晚周商时]报|报纸|杂志|[周期]刊|媒体"
        "|网站|银行|工作室|制片厂|[版讯]社|政党|委员会|联盟|基金会?"
    ),
    "event": (
        "[联比标请开级杯大]赛|赛事|[运博览唱]会|[影视乐]节|[影乐学视曲项]奖|奖项|典礼|盛典"
        "|战[争役]|事件"
    ),
    "place": (
        "[城级辖]市|国家$|首[都府]|省会|[政治辖景地]区|[个辖]县|[村镇]$|位于|地处|坐落|河流|山脉"
        "|岛屿|建筑|车站"
    ),
    "species": "[植动生]物|水果|果实|[鸟鱼]类|恐龙|草本|[乔灌]木|物种",
    "word": "成语|词[语汇]|汉字",
    "concept": "[合食]物|术语|概念|学科|疾病|菜|是指|节日|语言|行星|元素|朝代|称呼",
}
# 小说家 and 媒体人 are people, though they begin like a work and an organisation.
_NOUN = re.compile("|".join(f"(?P<{kind}>{nouns})(?![家人员队])" for kind, nouns in _NOUNS.items()))
_CLAUSE_END = re.compile("[,。;]")
_ASIDE = re.compile(r"\([^)]*\)")
_QUOTED = re.compile(r"《[^》]*》")
_RUNS = re.compile(r"(?P<a>[a-z ]+)|(?P<n>\d+)|(?P<h>[\u3400-\u9fff]+)")
_ZEROS = str.maketrans("123456789", "0" * 9)
_LEAD_CHARACTERS = 160
_OPENING_CHARACTERS = 70


def clues(entry: Article) -> dict[int, float]:
    """Each group of clues has a fixed length as a vector, however many it holds."""
    title, qualifier = map(fold, split_qualifier(entry.title))
    sense, lead = fold(entry.type + entry.sense) + qualifier, fold(entry.lead[:_LEAD_CHARACTERS])
    is_marked = f"《{title}》" in lead[: len(title) + 10] or (lead or title).startswith("《")
    text = _QUOTED.sub("", lead.replace(title, "~")).translate(_ZEROS)
    opening = _ASIDE.sub("", text)[:_OPENING_CHARACTERS]
    clauses = [c for c in [sense, *_CLAUSE_END.split(opening)] if len(c.strip("~ ")) > 1][:4]
    # Chinese puts the noun last.
    lasts = [(at, m) for at, c in enumerate(clauses) for m in list(_NOUN.finditer(c))[-1:]]
    shape = _RUNS.sub(lambda run: run.lastgroup or "", title)[:4]
    size = f"{shape}{min(len(title), 6)}"
    name = [f"^{title[0]}", f"^{title[0]}{size}", f"{title[-1]}$", f"{title[-2:]}$", size]
    groups = {
        "name": (1.6, [*name, f"marks {is_marked}"]),
        "title": (0.8, [*title[:12], *_pairs(title[:12])]),
        "first": (1.0, _pairs(f"^{clauses[0]}$") if clauses else []),
        "ends": (1.2, [clause[-length:] for clause in clauses for length in (1, 2)]),
        "text": (2.0, [*sense, *opening, *_pairs(sense), *_pairs(opening)]),
        "aside": (0.6, _pairs("".join(_ASIDE.findall(text)[:1])[:14])),
        "fields": (0.8, [*entry.infobox, *entry.tags]),
        "noun": (0.8, [f"{min(at, 1)} {is_marked} {m.lastgroup}" for at, m in lasts]),
        "last noun": (0.8, [m.lastgroup or "" for at, m in lasts if m.end() == len(clauses[at])]),
    }
    found: dict[int, float] = {}
    for group, (weight, listed) in groups.items():
        start = crc32(group.encode())
        keys = {crc32(clue.encode(), start) for clue in listed}
        found |= dict.fromkeys(keys, weight / max(len(keys), 1) ** 0.5)
    return found


def _pairs(text: str) -> list[str]:
    return list(map("".join, pairwise(text)))
