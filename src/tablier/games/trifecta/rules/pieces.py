"""Where Trifecta's pieces stand: the fields that `movement`, `pressure` and `board` share."""

from tablier.core.board import Board


class Pieces(Board):
    """A Trifecta position. `creatures` and `footprints` explain the numbers."""

    size: int  # an index into `geometry.ROWS`
    passing: int  # the action id of a pass
    storm_on_arrival: bool
    surround: int
    quiet_limit: int

    occupants: list[int]  # by tile
    footprints: list[int]  # by piece
    kinds: list[int]  # by piece
    factions: list[int]  # by seat, the set of its pieces: its army, and the Gigas if it commands it
    committed: int  # a set of Fowl
    living: int  # a set of seats
    commander: int  # a seat, or NOBODY
    turn: int  # as `player`, but it outlasts the game
    quiet: int
    conqueror: int  # the piece that took a keep
