"""Sample games as frames to step through. A piece of SVG is stored once, however often drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from tablier.core.drawing import svg
from tablier.core.drawing.known import Known, Screen
from tablier.core.players import CHANCE
from tablier.core.state import State
from tablier.lab.playtest.analysis.wording import plain
from tablier.records import Record

SCREEN = Screen(all_seeing=True)
MOST_TOLD = 6  # sentences under a frame: the last ones


@dataclass(frozen=True)
class SampleFrame:
    size: tuple[int, int]
    defs: int  # this and the next two are places in `Film.parts`
    art: int
    scene: list[int]
    move: int  # how many the seats have made
    say: str


class Film:
    def __init__(self) -> None:
        self._places: dict[str, int] = {}

    @property
    def parts(self) -> list[str]:
        return list(self._places)

    def frames(self, start: State[Any], moves: Sequence[str], most: int) -> list[SampleFrame]:
        """Return the start, and each position that follows a seat's move or a run of chance's.

        A game with more than `most` of them keeps its beginning and its end whole.
        """
        game, states = start.game, Record(start, tuple(moves)).states()
        known = Known(game, [state.board() for state in states], moves, len(moves), SCREEN)
        by_chance = [state.player == CHANCE for state in states]
        stops = [
            ply for ply in range(len(states)) if not (ply and all(by_chance[ply - 1 : ply + 1]))
        ]
        frames, shown = [], 0
        for ply in thinned(stops, most):
            recent = range(max(shown, ply - MOST_TOLD) + 1, ply + 1)
            told = [sentence for each in recent for sentence in known.at(each).told][-MOST_TOLD:]
            if ply == len(moves) and (verdict := game.verdict(states[ply].board())) not in told:
                told.append(verdict)
            move = by_chance[:ply].count(False)
            frames.append(self._frame(known.at(ply), move, " ".join(told) if ply else "The start."))
            shown = ply
        return frames

    def _frame(self, known: Known[Any], move: int, say: str) -> SampleFrame:
        painter = known.game.painter()(known)
        table, scene = painter.table(), painter.scene(None)
        pieces = [svg.placed(piece.x, piece.y, piece.art) for piece in scene.pieces]
        drawn = [self._place(part) for part in (*scene.shades, *pieces, *scene.marks)]
        defs, art = self._place(table.defs), self._place(table.art)
        return SampleFrame(table.size, defs, art, drawn, move, plain(say))

    def _place(self, part: str) -> int:
        return self._places.setdefault(plain(part.replace("\n", " ")), len(self._places))


def thinned(stops: Sequence[int], most: int) -> list[int]:
    """Return at most so many: a quarter from each end, and the rest spread between."""
    if len(stops) <= most:
        return list(stops)
    end = most // 4
    middle, room = stops[end:-end], most - 2 * end
    return [*stops[:end], *(middle[at * len(middle) // room] for at in range(room)), *stops[-end:]]
