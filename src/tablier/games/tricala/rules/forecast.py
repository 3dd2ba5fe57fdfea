"""Where a move would sow and what it could capture, up to the mover's next choice of way."""

from dataclasses import dataclass

from tablier.games.tricala.rules.board import Triangle, size, stones_of
from tablier.games.tricala.rules.geometry import DROP, FIRST_COLOUR, TURN
from tablier.games.tricala.rules.steps import Beat, beats

TURNS_AHEAD = 2  # each triples the work


@dataclass(frozen=True)
class Forecast:
    pits: list[int]  # where stones fall, in order
    captures: dict[int, int]  # by pit, how many stones it can take there
    sure: bool  # whether it ends alike in any order of colours
    turns: bool  # whether the path stops at an edge, where the mover chooses
    beyond: int  # the most found to capture after that choice
    wins: bool  # whether some order of colours wins the game

    @property
    def most(self) -> int:
        return max([self.beyond, *self.captures.values()])


def forecast(board: Triangle, action: int) -> Forecast:
    """Try a legal move with each colour kept for last, since the last stone decides the rest.

    The path is that of the best capture, or else the longest.
    """
    runs = [_run(board, action, last) for last in range(board.seats)]
    captures: dict[int, int] = {}
    for run, _after in sorted(runs, key=lambda each: _taken(each[0])):
        if _taken(run):
            captures[run[-1].pit] = _taken(run)
    run, after = max(runs, key=lambda each: (_taken(each[0]), len(each[0])))
    return Forecast(
        [beat.pit for beat in run if beat.deed == "drop"],
        captures,
        sure=len({(other[-1].pit, _taken(other)) for other, _after in runs}) == 1,
        turns=after.stage == TURN,
        beyond=max(_beyond(end, last, TURNS_AHEAD) for last, (_run, end) in enumerate(runs)),
        wins=any(end.winners >> board.player & 1 for _run, end in runs),
    )


def _run(board: Triangle, action: int, last: int) -> tuple[list[Beat], Triangle]:
    run: list[Beat] = []
    while True:
        run += beats(board, action)
        board = board.after(action)
        if board.stage != DROP:
            return run, board
        action = _keeping(board, last)


def _keeping(board: Triangle, last: int) -> int:
    """Answer a question of colour so that one colour stays in hand."""
    others = (colour for colour in range(board.seats) if colour != last)
    return FIRST_COLOUR + next(colour for colour in others if stones_of(board.hand, colour))


def _beyond(board: Triangle, last: int, turns: int) -> int:
    """Return the best capture within this many choices of way, if the board waits for one."""
    if board.stage != TURN or not turns:
        return 0
    best = 0
    for action in board.actions():
        after = board.after(action)
        while after.stage == DROP:
            after = after.after(_keeping(after, last))
        best = max(best, size(board.in_play - after.in_play), _beyond(after, last, turns - 1))
    return best


def _taken(run: list[Beat]) -> int:
    return size(run[-1].heap) if run[-1].deed == "capture" else 0
