"""Failures of the online services. None is fatal: linking goes on offline, with a notice."""

from indexer.problems import BaikelinkError


class OnlineError(BaikelinkError):
    """A service could not be used. The message is the notice."""

    http_status = 503

    @property
    def cause(self) -> str:
        return self.message.values["cause"]


class RefusedError(Exception):
    """A service's own no, worded to follow its name, with the pause that it asks for."""

    def __init__(self, reason: str, seconds: float = 0, *, is_limit: bool = False) -> None:
        super().__init__(reason)
        self.reason, self.seconds, self.is_limit = reason, seconds, is_limit
