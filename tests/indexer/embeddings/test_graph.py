from indexer.article import Article


def links(graph, row):
    return graph.matrix()[row].indices.tolist()


def test_neighbours_are_links_in_either_direction(linked):
    graph = linked(4, [(1, 3), (2, 1), (3, 1), (1, 1)])
    assert links(graph, 1) == [3]
    assert [graph.neighbours(row).tolist() for row in range(5)] == [[], [2, 3], [1], [1], []]


def test_a_hub_keeps_only_its_own_links_as_neighbours(linked):
    graph = linked(300, [(1, 2), *((row, 1) for row in range(2, 301))])
    assert graph.neighbours(1).tolist() == [2]
    assert graph.neighbours(300).tolist() == [1]


def test_rows_beyond_the_build_and_empty_sides_have_no_neighbours(linked):
    assert len(linked(2, [(1, 2)]).neighbours(3)) == 0
    assert len(linked(0, []).neighbours(1)) == 0


def test_links_follow_redirects_and_aliases_but_not_disambiguation_pages(graph_of):
    articles = [
        Article("China", links=["Peiping", "Big_Apple", "Mercury", "PRC", "No such page"]),
        Article("Beijing"),
        Article("New York City", aliases=["Big Apple"]),
        Article("Peking", redirect="Beijing#Names"),
        Article("Peiping", redirect="Peking"),
        Article("Mercury", disambiguation=True, links=["China"]),
        Article("PRC", redirect="China"),
    ]
    assert graph_of(articles, "wikipedia").neighbours(1).tolist() == [2, 3]


def test_the_exact_spelling_wins(graph_of):
    titles = ["SEAT", "Seat", "C", "C#", "A very long title " * 10 + "indeed"]
    spellings = ["SEAT", "seat", "C#History", "C#", titles[4]]
    linking = [Article(f"Page {n}", links=[link]) for n, link in enumerate(spellings)]
    graph = graph_of([*map(Article, titles), *linking], "wikipedia")
    assert [links(graph, row) for row in range(6, 11)] == [[1], [2], [3], [4], [5]]


def test_a_namesake_is_linked_by_its_sense(graph_of):
    articles = [
        Article("苹果", sense="科技公司"),
        Article("苹果"),
        Article("乔布斯", links=["苹果（科技公司）"]),
        Article("库克", links=["蘋果(科技公司)"]),
        Article("果园", links=["苹果"]),
    ]
    graph = graph_of(articles)
    assert [links(graph, row) for row in (3, 4, 5)] == [[1], [1], [2]]


def test_links_are_inferred_only_for_an_article_with_none(graph_of):
    articles = [
        *map(Article, ["北京", "北京大学", "的", "物理学"]),
        Article("张三", summary="张三是北京大學的教授。", infobox={"专业": "物理学"}),
        Article("李四", summary="李四在北京大学任教。", links=["北京"]),
        Article("王五", body="生于北京。", links=["没有的词条"]),
        Article("北京", sense="歌曲", summary="《北京》是一首歌。"),
    ]
    graph = graph_of(articles)
    assert [links(graph, row) for row in (5, 6, 7, 8)] == [[2, 4], [1], [1], []]


def test_english_mentions_are_whole_and_telling_words(graph_of):
    articles = [
        *map(Article, ["Ranch", "Was", "BBC", "Physicist"]),
        Article("Someone", summary="He was a physicist from Ranchi who joined the BBC."),
    ]
    assert links(graph_of(articles, "wikipedia"), 5) == [3, 4]


def test_links_cross_the_batches_that_workers_read(linked):
    graph = linked(2100, [(1, 2100), (2099, 2)])
    assert (links(graph, 1), links(graph, 2099)) == ([2100], [2])
