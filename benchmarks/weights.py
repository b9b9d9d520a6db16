"""Fits the shipped kinds, ranker and judge again. No `test` answer is read."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.training.articles import blind_linker
from benchmarks.homes import collections_home, copied, read_pairs, read_records
from benchmarks.labels import pair_key, read_labels
from clal.language.spelling import WEIGHTS
from clal.ranking.decide import Thresholds
from clal.training import near_misses
from clal.training.examples import cases_of
from clal.training.fit import calibrate, fit_ranker
from clal.training.judge import (
    calibrate_judge,
    calibrate_stated,
    fit_judge,
    set_thresholds,
    with_screen,
)
from clal.training.lessons import lessons
from indexer.article import Article
from indexer.files import InputFile
from indexer.kinds import Kind
from indexer.kinds.training import train_kinds


def run(data: Path, work: Path, kinds: int = 1) -> dict[str, Any]:
    if kinds:
        entries = map(Article.from_record, read_records(data / "articles" / "baike.jsonl.gz"))
        train_kinds(list(entries), {key: Kind(kind) for key, kind in read_labels("kinds").items()})
    baikelink = collections_home(data, work)
    plain = Home(Settings(baikelink.home)).linkers().articles.forward
    baikelink = copied(baikelink, work / "linked")
    baikelink.run("import", "langlinks", data / "articles" / "langlinks.tsv.gz")
    baikelink.run("build")
    train = read_pairs(data / "articles" / "train.jsonl")
    titles = {pair.title for pair in train}
    # The whole list holds the titles of open/'s other splits.
    whole = (line.strip() for _, line in InputFile(data / "open" / "titles.txt.gz").lines())
    splits = [*data.glob("articles/*.jsonl"), *data.glob("terms/*.jsonl")]
    asked = (record["title"] for path in splits for record in read_records(path))
    banned = {title.lower() for title in [*asked, *whole]}
    verdicts, id_at = read_labels("pairs"), plain.store.baike.id_at

    with blind_linker(Home(Settings(baikelink.home)), titles, titles) as linker:
        known = cases_of(linker, train, links=False)
        taught, scorer = list(lessons(linker, known, banned)), linker.scorer
        scorer.judge = with_screen(scorer, taught)
        varied = [
            *known,
            *near_misses.without_leads(linker, known),
            *near_misses.as_abbreviations(linker, known),
        ]
        scorer.ranker = ranker = fit_ranker(scorer, "full", varied)
        linked = [c for c in cases_of(linker, train, links=True) if c.question.translation.stated]
        calibrate(scorer, [], linked)
        scorer.judge = judge = fit_judge(
            scorer, taught, lambda title, row: verdicts.get(pair_key(title, id_at(row)), "")
        )
        listed, terms = (
            cases_of(plain, read_pairs(data / name / "dev.jsonl"), links=False)
            for name in ("open", "terms")
        )
        unlinked = replace(plain.scorer, ranker=ranker, judge=judge)
        calibrate_judge(unlinked, listed + terms)
        set_thresholds(unlinked, listed)
        calibrate_stated(scorer, linked)
    ranker.save(WEIGHTS)
    judge.save(WEIGHTS)
    cases = sum(len(lesson.cases) for lesson in taught)
    return {"cases": cases, "floor": judge.floor} | Thresholds.reaching(
        0.95, judge, ranker
    )._asdict()
