"""Assembles the Flask app."""

from collections.abc import Callable
from typing import Any

from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider
from flask.typing import ResponseReturnValue
from werkzeug.middleware.proxy_fix import ProxyFix

from baikelink.home.linkers import Linkers
from baikelink.jobs.corrections.listing import entry_name
from baikelink.jobs.kept import KeptComments
from baikelink.jobs.titles import is_translated
from indexer.limits import LIMITS, Limits
from indexer.store.correction import own_entry
from indexer.text import well_formed
from webapp import (
    api,
    comments,
    corrections,
    data,
    language,
    problems,
    reconcile,
    review,
    search,
    titles,
)
from webapp.access import access, refuse_other_hosts
from webapp.context import Exposure, Reviewing, Site
from webapp.headers import protect
from webapp.places import TEMPLATES


class _ReadableJSON(DefaultJSONProvider):
    ensure_ascii = False
    sort_keys = False

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return well_formed(super().dumps(obj, **kwargs))


class _App(Flask):
    """JSON can bring in half an emoji, a lone surrogate, which UTF-8 cannot carry back out."""

    json_provider_class = _ReadableJSON

    def make_response(self, rv: ResponseReturnValue) -> Response:
        return super().make_response(well_formed(rv) if isinstance(rv, str) else rv)


def create_app(
    get_linkers: Callable[[], Linkers],
    limits: Limits = LIMITS,
    reviewing: Reviewing | None = None,
    exposure: Exposure | None = None,
) -> Flask:
    """`get_linkers` is called once a request. Without `reviewing`, the home is only read."""
    app = _App("webapp", template_folder=TEMPLATES)
    app.extensions["baikelink"] = Site(
        get_linkers, limits, reviewing, exposure or Exposure(), KeptComments()
    )
    app.config.update(
        MAX_CONTENT_LENGTH=limits.upload_bytes, MAX_FORM_MEMORY_SIZE=limits.upload_bytes
    )
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals["limits"] = limits
    app.jinja_env.filters.update(merged=lambda fields, **more: fields | more, entry_name=entry_name)
    app.jinja_env.tests.update(tracked=own_entry, translated=is_translated)
    app.context_processor(lambda: {"access": access(), "may_correct": access() == "allowed"})
    language.install(app)
    problems.install(app)
    for routes in (search, titles, comments, review, corrections, data, api, reconcile):
        app.register_blueprint(routes.blueprint)
    app.before_request(refuse_other_hosts)
    app.after_request(protect)
    app.wsgi_app = ProxyFix(app.wsgi_app, x_for=0, x_host=1, x_prefix=1)  # type: ignore[method-assign]
    return app
