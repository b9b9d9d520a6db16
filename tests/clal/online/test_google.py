from concurrent.futures import ThreadPoolExecutor

import pytest

from clal.online import guard
from clal.online.errors import OnlineError
from tests.clal.online.servers import translated


def test_a_translation_is_fetched_once_and_outlives_an_outage(connect, google):
    google.reply = lambda _: translated("电话公司")
    assert connect().translate("AT&T") == "电话公司"
    google.status = 500
    later = connect()
    with pytest.raises(OnlineError):
        later.translate("Other")
    assert later.translate("AT&T") == "电话公司"
    asked = [(request["q"], request["tl"]) for request in google.requests]
    assert asked == [("AT&T", "zh-CN"), ("Other", "zh-CN")]


def test_threads_get_their_own_translations(connect, google):
    google.reply = lambda asked: translated("译" + asked["q"])
    titles = [f"Title {number}" for number in range(40)]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(connect().translate, titles)) == ["译" + title for title in titles]


def test_text_without_letters_is_not_sent(connect, google):
    assert connect().translate("?! 1") == ""
    assert not google.requests


def test_a_damaged_cache_does_not_stop_translation(connect, google, tmp_path):
    (tmp_path / "cache").write_bytes(b"not a database" * 100)
    google.reply = lambda _: translated("北京")
    assert connect().translate("Beijing") == "北京"


@pytest.mark.parametrize(
    ("status", "reason"),
    [(429, "is limiting"), (500, "sent an unusable"), (200, "sent an unusable")],
)
def test_after_a_failure_the_next_titles_do_not_ask(connect, google, status, reason):
    google.status, google.reply = status, lambda _: "<p>Are you a robot?</p>"
    services = connect()
    for title in ("First", "Second"):
        with pytest.raises(OnlineError, match=f"Google Translate {reason}.* offline"):
            services.translate(title)
    assert len(google.requests) == 1


def test_a_request_that_hangs_is_given_up_and_tried_again_later(connect, google, monkeypatch):
    monkeypatch.setattr(guard, "PAUSE_SECONDS", 0)
    services = connect()
    google.reply = lambda asked: None if asked["q"] == "Slow" else translated("北京")
    with monkeypatch.context() as hurried:
        hurried.setattr(guard, "DEADLINE_SECONDS", 0.1)
        with pytest.raises(OnlineError, match="did not answer"):
            services.translate("Slow")
    assert services.translate("Beijing") == "北京"
