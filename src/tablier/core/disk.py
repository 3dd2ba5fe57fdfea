"""Writing files so that a power cut leaves the old one or the new one, whole."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path

NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


def sync(descriptor: int) -> None:
    """Return once an open file is on the disk."""
    if sys.platform == "darwin":  # its fsync stops at the drive's cache
        import fcntl

        with suppress(OSError):  # a network drive may not have it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def replace(draft: Path, target: Path) -> None:
    """Put a finished file in another's place: its bytes reach the disk before its name does."""
    with draft.open("rb+") as file:  # Windows syncs only what is open for writing
        sync(file.fileno())
    draft.replace(target)
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            sync(folder)
        finally:
            os.close(folder)
