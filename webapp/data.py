"""The page of the home's data: adding a crawl, a glossary or language links, and watching that."""

from typing import cast
from uuid import UUID

from flask import Blueprint, abort, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from baikelink.home.folder import Home
from baikelink.home.settings import Settings
from baikelink.jobs.background import Task, Tasks
from baikelink.jobs.importing.history import list_imports
from baikelink.jobs.importing.running import ImportKind
from indexer.problems import InputError
from indexer.text import well_formed
from webapp.access import refuse_unless_writer
from webapp.context import site

blueprint = Blueprint("data", __name__, url_prefix="/data")
blueprint.before_request(refuse_unless_writer)

_KINDS = ("baike", "glossary", "langlinks", "wikipedia")


@blueprint.get("")
def page() -> str:
    home = Home(_settings())
    return render_template(
        "data.html", imports=list_imports(home)[::-1], on_starter=home.on_starter
    )


@blueprint.post("/import")
def upload() -> ResponseReturnValue:
    # Only whoever holds the token gets here, and the files go straight to the disk.
    limits = site().limits
    request.max_content_length, request.max_form_parts = limits.import_bytes, limits.import_files
    chosen = [each for each in request.files.getlist("file") if each]
    if not chosen or (kind := request.form.get("kind", "")) not in _KINDS:
        raise InputError("no_file_given")
    typed = {name: request.form.get(name, "").strip() for name in ("field_map", "encoding")}
    task = Task(cast(ImportKind, kind), field_map=typed["field_map"], encoding=typed["encoding"])
    return _watch(
        Tasks(_settings()).start(task, ((well_formed(f.filename or ""), f.stream) for f in chosen))
    )


@blueprint.post("/download")
def download() -> ResponseReturnValue:
    return _watch(Tasks(_settings()).start(Task()))


@blueprint.route("/imports/<int:number>/remove", methods=["GET", "POST"])
def remove(number: int) -> ResponseReturnValue:
    if request.method == "POST":
        return _watch(Tasks(_settings()).start(Task(removing=str(number))))
    found = (each for each in list_imports(Home(_settings())) if each["id"] == number)
    return render_template("data_remove.html", made=next(found, None) or abort(404))


@blueprint.get("/tasks/<uuid:task_id>")
def task(task_id: UUID) -> ResponseReturnValue:
    found = Tasks(_settings()).get(task_id) or abort(404)
    headers = {} if found.phase in ("done", "failed") else {"Refresh": "1"}
    return render_template("data_task.html", task=found), headers


def _watch(task_id: str) -> ResponseReturnValue:
    return redirect(url_for(".task", task_id=task_id), 303)


def _settings() -> Settings:
    return (site().reviewing or abort(403)).settings
