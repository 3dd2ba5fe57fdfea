"""Where a game in the terminal is kept, so that no way of stopping loses it."""

import shlex
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from tablier.cli.arguments import data_folder, make_way
from tablier.cli.terminal import safe, say, warn
from tablier.core.errors import TablierError
from tablier.core.language import _
from tablier.core.state import State
from tablier.records import Record, files, write


class SaveFile:
    """A file for one game in play, and the other games that it already held."""

    def __init__(
        self, path: Path | None, before: Sequence[Record] = (), after: Sequence[Record] = ()
    ) -> None:
        self.path = path
        self.game_file: str | None = None  # without which a game from a file cannot be resumed
        self.seats: str | None = None  # nor one with an agent
        self._before, self._after = list(map(write, before)), list(map(write, after))

    @classmethod
    def begin(cls, path: Path | None, record: Record) -> Self:
        """Save to the file that the player names, or raise TablierError. With none, we choose."""
        if path:
            make_way(path)
            files.save(path, [record])
        return cls(path)

    def keep(self, record: Record, end: State[Any]) -> None:
        """Save the game: in its file, or else in the first of our own folders that takes it."""
        text = write(record, end=end)
        if self.path:
            try:
                files.save_texts(self.path, [*self._before, text, *self._after])
                return
            except TablierError as error:
                warn(str(error))
        self.path, self._before, self._after = None, [], []
        for folder in (data_folder() / "terminal", Path()):
            with suppress(TablierError):
                self.path = _new_file(folder, record, text)
                return

    def tell(self, record: Record, end: State[Any]) -> None:
        """Say where the game is. If it could be saved nowhere, print it."""
        if self.path is None:
            say(_("The game could not be saved anywhere. Copy it from here:"))
            say("\n".join(map(safe, write(record, end=end).splitlines())))
            return
        say(_("The game is saved in {path}").format(path=safe(self.path)))
        if not record.ending(end):
            words = ["tablier", "play", *filter(None, [self.game_file]), "--resume", str(self.path)]
            words += ["--seats", self.seats] if self.seats else []
            say(_("To go on with it: {command}").format(command=safe(shlex.join(words))))


def _new_file(folder: Path, record: Record, text: str) -> Path:
    prefix = f"{record.start.game.name}-{datetime.now():%Y-%m-%d-%H%M}-"
    with files.writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(
            prefix=prefix, suffix=".tablier", dir=folder, delete=False
        ) as file:
            path = Path(file.name).absolute()
        try:
            files.save_texts(path, [text])
        except TablierError:
            path.unlink()
            raise
    return path
