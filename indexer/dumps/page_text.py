"""A whole Baike page that a crawler flattened into one text."""

import re

from indexer.article import Article

_BUTTONS = re.compile(r"\s*收藏\s*查看我的收藏\s*(\d+)\s*有用\+1\s*已投票\s*\d+\s*")
_TOOLS = r"(?:\[[^\]]*\])?\s*(?:(?:语音|播报|编辑|锁定|讨论\d*\+?|上传视频|特型编辑)\s*)+"
_NOTICE = re.compile(r"本词条(?:由.{1,60}?(?:审核|认证|提供内容) ?。|缺少.{1,60}?编辑吧！)\s*")
_SENSE_LIST = re.compile("这是一个多义词，请在下列义项上选择浏览")
_AFTER_THE_LEAD = re.compile(
    r"(?<=[。\]\s])(?:中文名|中文学名|本\s*名)|(?:相关视频查看全部)?目录\s*1"
)
_FOREIGN_NAME = re.compile(r"外文名称?\s*([A-Za-z][ -Z_-z]*)")
_REFERENCES = re.compile(r"(?:词条图册\s*更多图册\s*)?参考资料\s*1")
_LONGEST_SENSE = 40


def unflatten(entry: Article) -> None:
    """Takes the sense, the lead and the foreign name from the body, and drops the page's buttons.

    The rest of the infobox stays in the body, as nothing parts its names from its values.
    """
    entry.disambiguation |= bool(_SENSE_LIST.search(entry.body[: len(entry.title) + 40]))
    if not (buttons := _BUTTONS.match(entry.body)):
        return
    text = entry.body[buttons.end() :]
    if heading := re.match(re.escape(entry.title) + _TOOLS, text):
        text = text[heading.end() :]
        if notice := _NOTICE.search(text, 0, _LONGEST_SENSE + 100):
            entry.sense, text = (
                entry.sense or text[: notice.start()].strip(),
                text[notice.start() :],
            )
    text = _REFERENCES.split(_NOTICE.sub("", text))[0]
    end = found.start() if (found := _AFTER_THE_LEAD.search(text)) else 0
    entry.summary, entry.body = text[:end].strip(), text[end:]
    if end and (foreign := _FOREIGN_NAME.search(entry.body, 0, 200)):
        entry.infobox.setdefault("外文名", foreign[1].strip())
    entry.popularity = entry.popularity or float(buttons[1])
