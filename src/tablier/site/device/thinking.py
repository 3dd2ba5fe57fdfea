"""A job for the thinking worker: how it is sent, done there, interrupted and answered."""

import copyreg
import io
import pickle
import signal
import traceback
from collections.abc import Callable, Mapping, Sequence
from pathlib import PurePath
from typing import Any

from tablier.app.model.match import Match
from tablier.app.refusals import Refused
from tablier.app.views import reviews
from tablier.app.views.replicas import Replica
from tablier.core.errors import TablierError
from tablier.core.language import _, current, speaking
from tablier.search.parts.threads import Deadline


class _Asking(pickle.Pickler):
    dispatch_table = {  # noqa: RUF012 (pickle's own attribute)
        **copyreg.dispatch_table,
        Match: lambda match: (Replica.match, (Replica.of(match),)),
        Deadline: lambda stop: (Deadline, ()),
    }


class _Dismissed(BaseException):
    """It is no Exception, so that no game's handler takes it for a fault of its own."""


def question(
    work: Callable[..., object], args: Sequence[object], named: Mapping[str, object]
) -> bytes:
    _Asking(file := io.BytesIO()).dump((current(), work, args, named))
    return file.getvalue()


def part_of(network: PurePath) -> str:
    """Name the download that holds a network which a game's default options do not need."""
    return f"{network.parts[-3]}-{network.stem}-networks"


def answer(asked: bytes) -> bytes | str:
    """Do a job, or name the part that it lacks. The worker raises SIGINT if it is not wanted."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        language, work, args, named = pickle.loads(asked)

        def interrupt(number: int, frame: object) -> None:
            if stop := next((each for each in args if isinstance(each, Deadline)), None):
                stop.set()
            elif work.__module__ != reviews.__name__:  # whose pieces are short, and must be whole
                raise _Dismissed

        with speaking(language):
            signal.signal(signal.SIGINT, interrupt)
            try:
                return pickle.dumps((False, work(*args, **named)))
            finally:
                signal.signal(signal.SIGINT, signal.SIG_IGN)
    except _Dismissed:
        return pickle.dumps((True, unwanted()))
    except (Refused, TablierError) as refusal:
        cause = refusal.__cause__
        if isinstance(cause, FileNotFoundError) and str(cause.filename).endswith(".network"):
            return part_of(PurePath(cause.filename))
        return pickle.dumps((True, refusal))
    except Exception:
        return pickle.dumps((True, RuntimeError(traceback.format_exc())))


def result(answered: bytes) -> Any:
    failed, found = pickle.loads(answered)
    if failed:
        raise found
    return found


def unwanted() -> Refused:
    return Refused(409, "unwanted", _("The page that asked for this has been left."))
