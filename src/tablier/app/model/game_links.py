"""A record as a link, with the answers that the app gives to a bad one."""

from collections.abc import Iterator
from contextlib import contextmanager

from tablier.app.refusals import Refused
from tablier.records import links


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except links.LargeLink as error:
        raise Refused(413, "too-large", str(error)) from error
    except links.BadLink as error:
        raise Refused(422, "bad-link", str(error)) from error


fragment_of, text_in = _refusing()(links.fragment_of), _refusing()(links.text_in)
