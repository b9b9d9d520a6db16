from baikelink.home import starter


def test_the_sample_leaves_real_work_to_the_ranker():
    entries = {entry["id"]: entry for entry in starter.records("baike")}
    titles = {article["title"] for article in starter.records("wikipedia")}
    pairs = list(starter.records("pairs"))
    quoting = [
        pair
        for pair in pairs
        if pair["title"].partition(" (")[0] in str(entries[pair["baike_ids"][0]])
    ]
    assert len(pairs) >= 400
    assert {pair["title"] for pair in pairs} <= titles
    assert sum(pair["known"] for pair in pairs) <= len(pairs) / 2
    assert len(quoting) <= len(pairs) / 2
