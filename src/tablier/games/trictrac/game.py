"""Trictrac's options, and the parts of the game put together."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from tablier.core.errors import IllegalMove, TablierError, quoted
from tablier.core.game import Game, Paint
from tablier.core.language import N_, _
from tablier.core.options import Option
from tablier.core.players import CHANCE
from tablier.core.state import State
from tablier.games.trictrac.rules import geometry
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.text import diagram, jans, notation, positions, refusals, words
from tablier.games.trictrac.text.breakdown import Breakdown, break_down

if TYPE_CHECKING:
    from tablier.core.drawing.painter import Painter
    from tablier.core.strategy import Strategy
    from tablier.core.tutor import Tutor

# Every roll moves a checker on or pays points, and every setting ends in a hole or in points,
# so fewer rolls than this pass between one hole and the next.
ROLLS_A_HOLE = 2200


class Trictrac(Game[TrictracBoard]):
    name = "trictrac"
    title = "Trictrac"
    rules_version = 1
    summary = N_("Score for what each roll could do: twelve points a hole, twelve holes the match.")
    credit = N_(
        "A traditional French game, after David Carnegy's summary and the classical treatises."
    )
    seat_titles = jans.SEATS
    reasons = ("holes",)
    minutes = (30, 60)
    offered = (
        Option(
            "holes",
            geometry.MOST_HOLES,
            N_("Holes"),
            N_("The holes that win the match."),
            range(1, geometry.MOST_HOLES + 1),
        ),
        Option(
            "marking",
            "auto",
            N_("Marking"),
            N_("Who counts the points. By hand, each error goes to the opponent as an école."),
            words={"auto": N_("Automatic"), "manual": N_("By hand")},
        ),
        Option(
            "opening",
            "reroll",
            N_("First roll"),
            N_("What the starter plays after one die each has been thrown."),
            words={"reroll": N_("A new roll"), "keep": N_("Those two dice")},
        ),
        Option(
            "contre",
            "off",
            N_("Contre-jans"),
            N_("Whether two tables and mezeas pay an opponent who holds the coin."),
            words={"off": N_("Off"), "on": N_("On")},
        ),
        Option(
            "exit",
            "free",
            N_("Bearing off"),
            N_("Whether part of a die may be wasted when it could be played in full."),
            words={"free": N_("Dice in any order"), "strict": N_("No needless waste")},
        ),
    )
    actions = geometry.ACTIONS
    chance_actions = geometry.CHANCE_ACTIONS
    observation_shape = (geometry.FEATURES,)

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        chosen = self.options
        self._opening = TrictracBoard(
            goal=int(chosen["holes"]),
            manual=chosen["marking"] == "manual",
            keep_opening=chosen["opening"] == "keep",
            contre=chosen["contre"] == "on",
            strict=chosen["exit"] == "strict",
        )
        longest_turn = 5 if self._opening.manual else 3  # roll, (mark,) hold, play, (claim)
        self.max_length = 1 + longest_turn * ROLLS_A_HOLE * (2 * self._opening.goal - 1)

    def breakdown(self, state: State[TrictracBoard], roll: str) -> Breakdown:
        """Return what a roll scores, given the state before it and its token, such as `65`.

        It tells everything, under manual marking too. Raises TablierError if the state is not
        this game's or does not wait for dice, and IllegalMove if the token is not one of its rolls.
        """
        if not isinstance(state, State) or state.game != self:
            sentence = _("{state} is not a state of this game under these options.")
            raise TablierError(sentence.format(state=quoted(state)))
        if state.player != CHANCE:
            raise TablierError(_("A breakdown needs the state before the dice are rolled."))
        outcome, board = state.action(roll), state.board()
        if board.phase == geometry.OPEN:  # from the talons, no roll scores
            return Breakdown(board.after(outcome).turn, ())
        return break_down(board, *geometry.ROLLS[outcome])

    def opening(self) -> TrictracBoard:
        return self._opening.copy()

    def read(self, position: str) -> TrictracBoard:
        return positions.read(position, self.opening())

    def write(self, board: TrictracBoard) -> str:
        return positions.write(board)

    def token(self, board: TrictracBoard, action: int) -> str:
        return notation.token(board, action)

    def normalise(self, text: str) -> str:
        return notation.normalise(text)

    def refusal(self, board: TrictracBoard, token: str) -> IllegalMove:
        return refusals.refusal(board, token)

    def diagram(self, board: TrictracBoard, viewers: Collection[int], paint: Paint) -> str:
        return diagram.draw(board, paint)

    def describe(
        self, board: TrictracBoard, action: int, seat: int | None, past: Sequence[TrictracBoard]
    ) -> list[str]:
        return words.describe(board, action, past)

    def prompt(self, board: TrictracBoard) -> str:
        return words.prompt(board)

    def painter(self) -> "type[Painter[TrictracBoard]]":
        from tablier.games.trictrac.drawing.painter import TrictracPainter

        return TrictracPainter

    def strategy(self) -> "Strategy":
        from tablier.games.trictrac.bot.strategy import strategy

        return strategy(self.changed_options())

    def tutor(self) -> "Tutor[TrictracBoard]":
        from tablier.games.trictrac.teaching.tutor import TrictracTutor

        return TrictracTutor(self)

    def verdict(self, board: TrictracBoard) -> str:
        return words.verdict(board)
