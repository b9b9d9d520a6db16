"""Failures that a user can act on: one line in a terminal, problem+json over HTTP."""


class BaikelinkError(Exception):
    """The base of every expected failure. Its message says what to do next."""

    http_status = 500
    exit_code = 1


class InputError(BaikelinkError):
    """A title, file, row or option cannot be used as given."""

    http_status = 400
    exit_code = 2


class LimitError(InputError):
    """A request or file is larger than a limit in `indexer.limits` allows."""

    http_status = 413


class HomeError(BaikelinkError):
    """The home is unbuilt, damaged or from a newer version."""

    http_status = 503
    exit_code = 3


class BusyError(BaikelinkError):
    """Another command is writing to the home."""

    http_status = 503
    exit_code = 4


class SearchUnavailableError(BaikelinkError):
    """The search server is down, slow or refusing requests."""

    http_status = 503
    exit_code = 5


class StorageError(HomeError):
    """The system refused to write: the disk is full, or a permission is missing."""

    exit_code = 1
