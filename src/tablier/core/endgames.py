"""What a game for two, with no chance or secrets, supplies to get endgame tables."""

from tablier.core.board import Board


class Numbering:
    """Numbers a game's endings, as the seat to move sees them. Threads share one.

    Positions come in layers, and play stays in a layer or goes to an earlier one, as a capture
    does. Only positions between turns are numbered, and there the seats must alternate.
    """

    def __init__(self, name: str, starts: list[int]) -> None:
        """`name` must change whenever the values would. `starts` also ends with the total."""
        self.name, self.starts = name, starts

    def layer(self, board: Board) -> int:
        """Return an unfinished position's layer, or -1 if it has no number."""
        return -1

    def number(self, board: Board) -> int:
        """Return the number of a position that has a layer. Symmetrical ones may share it."""
        return 0

    def set_up(self, number: int, board: Board) -> bool:
        """Make a board of the game that position, with full slack. Return False for a gap."""
        return False

    def slack(self, board: Board) -> int:
        """Return how many turns may pass in this layer before a limit draws the game."""
        return 0

    def is_near(self, board: Board) -> bool:
        """Return whether a search from here is likely to reach the tables."""
        return True

    def holds(self, board: Board) -> bool:
        """Return whether an unfinished position has a number."""
        return self.layer(board) >= 0

    def count(self, layer: int, board: Board) -> int:
        """Return how many positions a layer has, finished ones too. The board is scratch."""
        found = 0
        for number in range(self.starts[layer], self.starts[layer + 1]):
            found += self.set_up(number, board)
        return found
