ARTICLE = "范冰冰错失金马影后被冯小刚怼"


def link(linker, texts, article=ARTICLE, **options):
    """Each of `texts` is a comment's text or its whole record."""
    comments = [{"text": text} if isinstance(text, str) else text for text in texts]
    return linker.link({"article": article, "comments": comments}, **options)


def titles(linker, texts, article=ARTICLE):
    """For each comment, the titles that each mention's words were linked to."""
    thread = link(linker, texts, article)
    return [
        {
            mention["text"]: {thread["entities"][one]["title"] for one in mention["entities"]}
            for mention in comment["mentions"]
        }
        for comment in thread["comments"]
    ]


def given(text, words, **fields):
    start = text.index(words)
    return {"text": text, "mentions": [{"start": start, "end": start + len(words), **fields}]}
