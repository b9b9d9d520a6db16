"""A build, for every front."""

from typing import Any

from baikelink.home.folder import Home
from baikelink.jobs.corrections.listing import recheck
from baikelink.jobs.importing.history import merged_notice
from baikelink.jobs.status import home_status


def build_home(home: Home, *, full: bool = False, **embeddings: Any) -> dict[str, Any]:
    """The home's status, with the parts that were `written` and the twins that were `merged`."""
    with home.writing():
        merges = home.own.merges.check_earlier()
        written = home.build(full=full, **embeddings)
    status = home_status(home)
    status["notices"] += [*merged_notice(merges), *(recheck(home) if written else [])]
    return {"written": written, "merged": len(merges), **status}
