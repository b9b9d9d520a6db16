"""How a command that fails ends: one line on stderr, and an exit code that says why."""

import errno
import sqlite3
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import NoReturn

import click

from baikelink.commands.output import note, worded
from indexer.messages import Message
from indexer.problems import BaikelinkError

INTERRUPTED = 130
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_OPTIONAL = {
    "torch": "needs_training_extra",
    "lightgbm": "needs_training_extra",
    "mwparserfromhell": "needs_wikitext_parser",
}
_AGAIN = "then run the command again."


@contextmanager
def reported() -> Iterator[None]:
    """Catches what a user can act on. Anything else is a bug, and keeps its traceback."""
    try:
        yield
    except BaikelinkError as error:
        _fail(worded(error.message), error.exit_code)
    except click.exceptions.NoArgsIsHelpError:
        raise
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "baikelink"
        _fail(f"{error.format_message()} See `{command} --help`.", error.exit_code)
    except ModuleNotFoundError as error:
        if error.name not in _OPTIONAL:
            raise
        _fail(Message(_OPTIONAL[error.name], package=error.name))
    except BrokenPipeError:
        raise  # The reader has gone, as after `| head`; click leaves quietly.
    except OSError as error:
        _fail(_describe(error))
    except sqlite3.OperationalError as error:
        _fail(f"{error}. Check that the disk has room and can be written to, {_AGAIN}")
    except (MemoryError, BrokenExecutor):
        _fail(f"Out of memory, or a worker process was stopped. Free some memory, {_AGAIN}")
    except KeyboardInterrupt:
        note("Interrupted. Run the command again to finish the job.")
        raise click.exceptions.Exit(INTERRUPTED) from None


def _describe(error: OSError) -> str:
    if error.errno in _NO_ROOM:
        return f"The disk is full ({error.strerror}). Free some space, {_AGAIN}"
    return f"{error.filename}: {error.strerror}." if error.filename else str(error)


def _fail(message: str, exit_code: int = 1) -> NoReturn:
    note("Error: " + " ".join(message.split()))
    raise click.exceptions.Exit(exit_code)
