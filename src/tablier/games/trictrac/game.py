"""Trictrac's options, and the parts of the game put together."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from tablier.core.errors import IllegalMove, TablierError, quoted
from tablier.core.game import Game, Paint
from tablier.core.language import N_, _
from tablier.core.options import Option, refuse_idle
from tablier.core.players import CHANCE
from tablier.core.state import State
from tablier.games.trictrac.rules import geometry
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.text import diagram, jans, notation, positions, refusals, sheet, words
from tablier.games.trictrac.text.breakdown import Breakdown, break_down

if TYPE_CHECKING:
    from tablier.core.drawing.painter import Painter
    from tablier.core.strategy import Strategy
    from tablier.core.tutor import Tutor

# Every roll moves a checker on or pays points, and every setting ends in a hole or in points,
# so fewer rolls than this pass between one hole and the next.
ROLLS_A_HOLE = 2200


SWITCH = {"off": N_("Off"), "on": N_("On")}
ORDINARY, ECRIRE = {"partie": "ordinary"}, {"partie": "ecrire"}


class Trictrac(Game[TrictracBoard]):
    name = "trictrac"
    title = "Trictrac"
    rules_version = 1
    summary = N_("Score for what each roll could do: twelve points a hole, twelve holes the match.")
    credit = N_(
        "A traditional French game, after David Carnegy's summary and the classical treatises."
    )
    seat_titles = jans.SEATS
    minutes = (30, 60)
    thrown_start = True
    offered = (
        Option(
            "holes",
            geometry.MOST_HOLES,
            N_("Holes"),
            N_("The holes that win the match."),
            range(1, geometry.MOST_HOLES + 1),
            needs=ORDINARY,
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
            words=SWITCH,
        ),
        Option(
            "exit",
            "free",
            N_("Bearing off"),
            N_("Whether part of a die may be wasted when it could be played in full."),
            words={"free": N_("Dice in any order"), "strict": N_("No needless waste")},
        ),
        Option(
            "partie",
            "ordinary",
            N_("Partie"),
            N_("One race to the last hole, or a series of marqués that are paid in jetons."),
            words={"ordinary": N_("Ordinary"), "ecrire": N_("À écrire")},
            later=True,
        ),
        Option(
            "quota",
            2,
            N_("Marqués each"),
            N_("À écrire: the marqués for each player. The match has twice as many."),
            range(1, geometry.MOST_QUOTA + 1),
            needs=ECRIRE,
            later=True,
        ),
        Option(
            "lead",
            "winner",
            N_("Next leader"),
            N_("À écrire: who rolls first in the next marqué."),
            words={"winner": N_("The winner"), "alternate": N_("Each in turn")},
            needs=ECRIRE,
            later=True,
        ),
        Option(
            "queue",
            "on",
            N_("Queue des jetons"),
            N_("À écrire: whether the higher balance takes a pool of 2 jetons a marqué."),
            words={"on": N_("On"), "off": N_("Off")},
            needs=ECRIRE,
            later=True,
        ),
        Option(
            "rencontre",
            "off",
            N_("Jan de rencontre"),
            N_("Whether the second roll of the match scores when it repeats the first."),
            words=SWITCH,
            later=True,
        ),
        Option(
            "pile",
            "off",
            N_("Pile de misère"),
            N_("Whether all fifteen checkers on the coin score."),
            words=SWITCH,
            later=True,
        ),
        Option(
            "margot",
            "off",
            N_("Margot la fendue"),
            N_("Whether reaching the gap between two lone checkers pays their owner."),
            words=SWITCH,
            later=True,
        ),
    )
    actions = geometry.ACTIONS
    chance_actions = geometry.CHANCE_ACTIONS

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        refuse_idle(self.offered, self.options)
        board = self._opening = TrictracBoard(self.options)
        self.reasons = ("marques",) if board.ecrire else ("holes",)
        longest_turn = 5 if board.manual else 3  # roll, (mark,) hold, play, (claim)
        marques = 2 * board.quota * (geometry.MOST_REFAITS + 1) if board.ecrire else 1
        self.max_length = 1 + longest_turn * ROLLS_A_HOLE * (2 * board.goal - 1) * marques
        added = geometry.SHEET_FEATURES * board.ecrire + geometry.FIRST_FEATURES * board.rencontre
        self.observation_shape = (geometry.FEATURES + added,)

    def breakdown(self, state: State[TrictracBoard], roll: str) -> Breakdown:
        """Return what a roll scores, given the state before it and its token, such as `65`.

        It tells everything, under manual marking too. Raises TablierError if the state is not
        this game's or does not wait for dice, and IllegalMove if the token is not one of its rolls.
        """
        self._require_own(state)
        if state.player != CHANCE:
            raise TablierError(_("A breakdown needs the state before the dice are rolled."))
        outcome, board = state.action(roll), state.board()
        if board.phase == geometry.OPEN:  # from the talons, no roll scores
            return Breakdown(board.after(outcome).turn, ())
        return break_down(board, *geometry.ROLLS[outcome])

    def score_sheet(self, states: Sequence[State[TrictracBoard]]) -> sheet.ScoreSheet:
        """Return the sheet of a partie à écrire, given its states in order: `record.states()`.

        Raises TablierError under other options, or unless the states are those of one match.
        """
        if not self._opening.ecrire:
            raise TablierError(_("A score sheet needs the option partie=ecrire."))
        for state in states:
            self._require_own(state)
        if not states or not all(
            after in map(before.play, before.legal_moves()) for before, after in pairwise(states)
        ):
            raise TablierError(_("A score sheet needs the states of one match, in order."))
        return sheet.written(lambda ply: states[ply].board(), len(states) - 1)

    def _require_own(self, state: object) -> None:
        if not isinstance(state, State) or state.game != self:
            sentence = _("{state} is not a state of this game under these options.")
            raise TablierError(sentence.format(state=quoted(state)))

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

    def readings(self, board: TrictracBoard, text: str) -> Sequence[str]:
        return [notation.reading(board, text)]

    def refusal(self, board: TrictracBoard, token: str) -> IllegalMove:
        return refusals.refusal(board, token)

    def diagram(self, board: TrictracBoard, viewers: Collection[int], paint: Paint) -> str:
        return diagram.draw(board, paint)

    def describe(
        self, board: TrictracBoard, action: int, seat: int | None, past: Sequence[TrictracBoard]
    ) -> list[str]:
        return words.describe(board, action, past)

    def recap(self, boards: Sequence[TrictracBoard]) -> list[str]:
        rows = sheet.written(boards.__getitem__, len(boards) - 1).rows
        return [_("Score sheet"), *(f"  {row}" for row in rows)] if rows else []

    def prompt(self, board: TrictracBoard) -> str:
        return words.prompt(board)

    def painter(self) -> "type[Painter[TrictracBoard]]":
        from tablier.games.trictrac.drawing.painter import TrictracPainter

        return TrictracPainter

    def strategy(self) -> "Strategy":
        from tablier.games.trictrac.bot import strategy

        if self._opening.ecrire:
            return strategy.for_ecrire(Trictrac(), self._opening.quota)
        return strategy.ORDINARY

    def tutor(self) -> "Tutor[TrictracBoard]":
        from tablier.games.trictrac.teaching.tutor import TrictracTutor

        return TrictracTutor(self)

    def verdict(self, board: TrictracBoard) -> str:
        return words.verdict(board)
