"""What a game with hidden cards adds to its evaluation, for the search over sampled worlds."""

from collections.abc import Sequence

import cython

from tablier.core.board import Board, Moves
from tablier.core.evaluation import Evaluation
from tablier.core.rng import Rng


class Guesser(Evaluation):
    """Guesses what the rivals hold and how the seats go on. Worlds are judged once `settled`."""

    proposals: int  # worlds to imagine for each that is searched: more if few are plausible
    trust: int  # how many worlds its own priorities are worth, if it has measured that

    def recall(self, board: Board, history: Sequence[str]) -> None:
        """Before a search, note what the mover's history adds to its view, and set `proposals`.

        The history may be empty, or lack its beginning.
        """

    def witness(self, board: Board, move: int, notes: list[int]) -> None:
        """A batch keeps no history. So before each move, update a game's notes: four words."""

    def heed(self, board: Board, notes: list[int]) -> None:
        """Do as `recall` does, from such notes. They are zeros if no move has been seen."""

    def imagine(self, world: Board, seat: int, rng: Rng) -> float:
        """Deal afresh all that a seat cannot know, and return how plausible the result is.

        That is a weight above 0: how well sensible rivals' choices so far would fit such cards.
        """
        world.redeal(seat, rng)
        return 1

    def foresee(self, board: Board, first: Board) -> float:
        """Return the winning chance of the seat that moves in `first`, or -1 to play on.

        It may judge a world that has not settled, where that is surer than one playing of it.
        """
        return -1

    def guided_move(self, board: Board, moves: Moves, rng: Rng) -> int:
        """Return a quick, sensible move, from only what the mover knows. `moves` is scratch."""
        return board.random_move(moves, rng)

    # Python code cannot see `imagine` and `guided_move`, and calls these.

    def imagined(self, board: Board, rng: Rng) -> tuple[Board, float]:
        """Return a world for the seat to move, and how plausible it is."""
        world = board.copy()
        return world, self.imagine(world, board.player, cython.cast(Rng, rng, typecheck=True))

    def guided_action(self, board: Board, rng: Rng) -> int:
        return self.guided_move(board, Moves(), cython.cast(Rng, rng, typecheck=True))
