"""A file's rules as a `Game`: positions, tokens, views and words, all by default."""

from collections.abc import Collection, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, cast

from tablier.core.errors import IllegalMove, InvalidPosition, RulesError, quoted, require
from tablier.core.game import Paint
from tablier.core.language import _
from tablier.core.players import OVER, Teams, apart, bounded
from tablier.core.strategy import Handicap, Strategy
from tablier.filegames.api import END
from tablier.filegames.base import FileGame
from tablier.filegames.declaration import seat_names
from tablier.filegames.rules import grids, habits, tokens, values
from tablier.filegames.rules.board import PayoffEvaluation, PlainBoard, PlainEvaluation
from tablier.filegames.rules.caller import RulesCaller
from tablier.filegames.rules.observation import ObservationLayout
from tablier.filegames.rules.payoffs import Payoffs
from tablier.filegames.rules.scaling import fitted_scale
from tablier.filegames.rules.scoring import Scoring
from tablier.filegames.rules.tokens import Vocabulary
from tablier.filegames.rules.trials import rehearse, surveyed
from tablier.filegames.source import Breach, moves_of
from tablier.filegames.teams import goal_of, teams_of

if TYPE_CHECKING:
    from tablier.core.drawing.painter import Painter
    from tablier.filegames.tabletop.model.parts import Spread
    from tablier.filegames.tabletop.model.pawns import Seating

# Set by judgement, since they must suit any game.
HANDICAPS = (Handicap(1, 1.0, 0.3), Handicap(2, 0.5, 0.1), Handicap(3, 0.15), Handicap(6))
# Points span less of the scale than chances do.
POINTS_HANDICAPS = (Handicap(1, 0.3, 0.3), Handicap(2, 0.15, 0.1), Handicap(3, 0.04), Handicap(6))
WIDTH = 3
SHOWN_MOVES = 12
LAYOUT_BOARDS = 600
TRIED_TABLES, COVER_MOVES = 4, 60


class PlainGame(FileGame[PlainBoard]):
    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        design, kind = self.design, self.design.configured(self.options)
        with self.declaring():
            self.seats, self._names = seat_names(kind)
            if type(kind.max_length) is not int or not 0 < kind.max_length < 10**9:
                raise Breach("", _("max_length is a whole number of moves."))
            self.teams = teams_of(design, kind, self.seats, self._names)
            self.goal = goal_of(design, kind, self.teams)
        self.max_length = kind.max_length
        scoring = Scoring(design, self.seats, self.teams, self.goal)
        scout = RulesCaller(design, kind, scoring, [Vocabulary(), Vocabulary()])
        self._survey = surveyed(scout)
        second = RulesCaller(design, kind, scoring, [Vocabulary(), Vocabulary()])
        second.careful = True
        rehearse(self._survey, second)
        known = [Vocabulary(self._survey.tokens(chance)) for chance in (False, True)]
        if design.has("all_moves"):
            with scout.blaming((None, None)):
                moves = tokens.listed("all_moves", kind.all_moves(scout.holding(dict(scout.first))))
                for token, move in moves.items():
                    tokens.vet("all_moves", token, move)
            known[0] = Vocabulary(moves, complete=True)
        self.actions = known[0].size
        self.chance_actions = known[1].size if design.has("chances") else 0
        self.pace = self._survey.pace()
        self.caller = RulesCaller(design, kind, scoring, known)
        self.caller.observation = self._observation
        self._learn_aims()
        if design.has("tabletop"):  # so that most mistakes show at once, and not in a browser
            trial = self._survey.games[0]
            for board in [*trial[:: len(trial) // TRIED_TABLES + 1], trial[-1]]:
                self.spread(board, [0])

    def _learn_aims(self) -> None:
        """A file that declares no teams keeps its scores. But where all win or lose together, it
        would leave the bots nothing to play for, so they are told."""
        ends = [boards[-1] for boards in self._survey.games if boards[-1].player == OVER]
        results, self._allies = [end.winners for end in ends], self.teams
        if any(each.points for each in self.design.finishes):
            counted = [(end.winners, points) for end in ends if (points := self.side_points(end))]
            self.stakes = habits.stakes_in(self.caller.scoring, counted)
        elif not self.teams and habits.is_cooperative(self.design, self.seats, results):
            self._allies = (tuple(range(self.seats)),)
        seeming = () if self.stakes else habits.seeming_teams(self.seats, results)
        self._sides = self._allies or seeming or apart(self.seats)

    @property
    def sides(self) -> Teams:
        return self._sides

    @property
    def individual(self) -> bool:
        return not self._allies and self.goal == "win"

    def sided(self, board: PlainBoard) -> PlainBoard:
        return board if len(self.sides) == self.seats > 1 else board.in_sides(self.sides)

    def payoff(self, *, sided: bool = False, bent: bool = True) -> PayoffEvaluation | None:
        if self.individual:
            return None
        members = [side[0] for side in self.sides] if sided else [*range(self.seats)]
        members += [-1] * (sided and len(members) == 1)
        shape = bounded if bent and self.goal != "win" else None
        return PayoffEvaluation(self._payoffs.worths, tuple(members), shape)

    @cached_property
    def _payoffs(self) -> Payoffs:
        sought = None if self.goal == "win" else self.stakes
        return Payoffs(self.caller, self.sides, sought, self._survey)

    def careful(self) -> "PlainGame":
        """Return an equal game that checks more and caches nothing."""
        twin: PlainGame = type.__call__(type(self), **self.options)
        twin.caller.careful = True
        return twin

    def seat_title(self, seat: int) -> str:
        return self._names[seat] if self._names else _("Player {number}").format(number=seat + 1)

    def opening(self) -> PlainBoard:
        return self.caller.opening()

    def read(self, position: str) -> PlainBoard:
        return self._accepted(position, None, masked=False)

    def write(self, board: PlainBoard) -> str:
        return values.written(values.thawed(board.node.data))

    def write_view(self, board: PlainBoard, seat: int | None) -> str:
        with self.caller.blaming(board.trail):
            view = vars(self.caller.masked(board.node, seat))
            self.caller.refuse_strangers(view, "hide")
            return values.written(view)

    def read_view(self, view: str, seat: int | None) -> PlainBoard:
        return self._accepted(view, seat, masked=self.hidden)

    def _accepted(self, text: str, seat: int | None, masked: bool) -> PlainBoard:
        """Python rules are safe on any values. Refuse those that they cannot go on from."""
        given, caller = values.read(text), self.caller
        names = list(caller.first)
        require(
            list(given) in (names, [*names, END]),
            _("A position of this game gives, in order: {names}.").format(names=", ".join(names)),
        )
        try:
            with caller.blaming((None, None)):
                node = caller.guessed(caller.holding(given), 0) if masked else None
                node = node or caller.node(given, "start")
            board = PlainBoard(caller, node, None if given == caller.first else node)
            board.actions()
            again = self.write_view(board, seat) if masked else self.write(board)
        except RulesError as error:
            sentence = _("The rules cannot go on from this position. {problem}")
            raise InvalidPosition(sentence.format(problem=error.problem)) from error
        if again != text:
            sentence = _("The rules read this position as another: {position}")
            raise InvalidPosition(sentence.format(position=again))
        return board

    def token(self, board: PlainBoard, action: int) -> str:
        return tokens.spelt(self._move(board, action))

    def _move(self, board: PlainBoard, action: int) -> str:
        board.check()
        if board.node.moves is None:
            board.actions()
        move: str = board.node.moves[action]
        return move

    def mask_token(self, board: PlainBoard, token: str, seat: int | None) -> str:
        if not self.hidden or seat == board.player:
            return token
        moves = (self._move(board, action) for action in board.actions())
        move, caller = next(each for each in moves if tokens.spelt(each) == token), self.caller
        with caller.blaming(board.trail):
            seen = caller.kind.seen(caller.copy(board.node), move, seat)
            return tokens.spelt(_text("seen", seen))

    def normalise(self, text: str) -> str:
        return tokens.spelt(text)

    def refusal(self, board: PlainBoard, token: str) -> IllegalMove:
        if board.player == OVER:
            return IllegalMove("game-over", _("The game is over."))
        code = "not-legal" if token in self._known else "unknown-move"
        if board.player < 0 and self.hidden:
            return IllegalMove(code, _("Chance cannot bring that now."))
        return IllegalMove(code, _("Choose from: {moves}.").format(moves=self._choices(board)))

    @cached_property
    def _known(self) -> set[str]:
        return self._survey.tokens(False) | self._survey.tokens(True)

    def _choices(self, board: PlainBoard) -> str:
        legal = [self.token(board, action) for action in board.actions()]
        return ", ".join(
            legal if len(legal) <= SHOWN_MOVES else [*legal[:SHOWN_MOVES], _("and others")]
        )

    def prompt(self, board: PlainBoard) -> str:
        return _("Type a move: {moves}.").format(moves=self._choices(board))

    def shown(self, board: PlainBoard, viewers: Collection[int]) -> Any:
        """Return the file's object as the viewers may see it. It masks for one seat at a time."""
        if len(set(viewers)) == self.seats:
            return self.caller.copy(board.node)
        return self.caller.masked(board.node, _viewer(board, viewers))

    @cached_property
    def lays_table(self) -> bool:
        """Whether it is drawn from `tabletop`; or from its attributes, for want of any picture."""
        return self.design.has("tabletop") or not any(map(self.design.has, ("grid", "diagram")))

    @cached_property
    def seating(self) -> "Seating":
        from tablier.filegames.tabletop.model.pawns import Seating

        return Seating(self.seats, self._names)

    def spread(self, board: PlainBoard, viewers: Collection[int]) -> "Spread":
        """Return what the viewers see on the table. At the end, hands show what `hide` leaves."""
        from tablier.filegames.tabletop.reading import spread_of

        every = board.player == OVER or len(set(viewers)) == self.seats
        hands = [seat for seat in range(self.seats) if every or seat == _viewer(board, viewers)]
        with self.caller.blaming(board.trail):
            return spread_of(self.design, self.shown(board, viewers), self.seating, hands)

    def wording(self, board: PlainBoard, action: int) -> str:
        """Return a move's button: as the file wrote it, if the file lays its own table."""
        return (self._move if self.design.has("tabletop") else self.token)(board, action)

    def grid(self, board: PlainBoard, viewers: Collection[int]) -> grids.Grid | None:
        if not self.design.has("grid"):
            return None
        with self.caller.blaming(board.trail):
            return grids.checked(self.caller.kind.grid(self.shown(board, viewers)))

    def caption(self, board: PlainBoard, viewers: Collection[int]) -> str:
        """Return the file's own diagram, if it has one."""
        if not self.design.has("diagram"):
            return ""
        with self.caller.blaming(board.trail):
            rules = self.shown(board, viewers)
            return _text("diagram", self.caller.kind.diagram(rules)).strip("\n")

    def diagram(self, board: PlainBoard, viewers: Collection[int], paint: Paint) -> str:
        if self.lays_table:
            from tablier.filegames.tabletop import diagram

            drawn = diagram.drawn(self.spread(board, viewers), self.seating, self.called, paint)
        else:
            drawn = grids.drawn(grid, paint) if (grid := self.grid(board, viewers)) else ""
        return "\n\n".join(filter(None, [drawn, self.caption(board, viewers)]))

    def describe(
        self, board: PlainBoard, action: int, seat: int | None, past: Sequence[PlainBoard]
    ) -> list[str]:
        if self.design.has("describe"):
            token, caller = self.token(board, action), self.caller
            seen = self.mask_token(board, token, seat)
            move = self._move(board, action) if seen == token else seen
            with caller.blaming(board.trail):
                told = caller.kind.describe(caller.masked(board.node, seat), move)
                if told is not None:
                    return [told] if _text("describe", told).strip() else []
        return super().describe(board, action, seat, past)

    def verdict(self, board: PlainBoard) -> str:
        unopposed = len(self.teams) == 1 and not any(each.named for each in self.design.finishes)
        points = self.tell_points(board)
        said = points if unopposed and points else f"{super().verdict(board)} {points}".strip()
        return self.with_reason(said, self.reasons[board.ending])

    def points(self, board: PlainBoard) -> tuple[float, ...] | None:
        return self.caller.scoring.by_seat(values.thawed(board.node.data)[END])

    def side_points(self, board: PlainBoard) -> tuple[float, ...] | None:
        return self.caller.scoring.by_team(values.thawed(board.node.data)[END])

    def painter(self) -> "type[Painter[PlainBoard]]":
        if self.lays_table:
            return self._table_painter
        from tablier.filegames.rules.painter import GridPainter, SheetPainter

        return GridPainter if self.design.has("grid") else SheetPainter

    @cached_property
    def _table_painter(self) -> "type[Painter[PlainBoard]]":
        """A table is bare until the cards are dealt, so its cover is from a trial game."""
        from tablier.filegames.tabletop.painter import TabletopPainter

        trial = self._survey.games[0]
        moves = moves_of(trial[min(len(trial) * 2 // 5, COVER_MOVES)].trail)[1]
        cover = " ".join(map(tokens.spelt, moves))
        return type("TabletopPainter", (TabletopPainter,), {"cover": cover})

    def strategy(self) -> Strategy | None:
        """Under hidden information `evaluate` is not used: it would judge cards face up."""
        return self._strategy if self.design.has("evaluate") and not self.hidden else None

    @cached_property
    def _strategy(self) -> Strategy:
        if not self.individual:
            return self._strategy_by_payoff()
        results = []
        for *boards, end in self._survey.games:
            for board in boards[:: len(boards) // 20 + 1] if end.player == OVER else ():
                with board.caller.blaming(board.trail):
                    board.caller.evaluate(board.node)
                results.append((board.node.strengths, end.winners))
        return Strategy(
            search="alphabeta" if self.seats == 2 and not self.chance_actions else "maxn",
            evaluation=partial(PlainEvaluation, self.seats),
            terms=["evaluate"],
            file=None,
            variant="",
            handicaps=HANDICAPS,
            width=WIDTH,
            given=[fitted_scale(results)],
        )

    def _strategy_by_payoff(self) -> Strategy:
        self._payoffs.prepare()
        opposed = self.goal == "win" or (self.stakes and self.stakes.total is not None)
        duel = len(self.sides) == 2 and opposed and not self.chance_actions
        return Strategy(
            search="alphabeta" if duel else "maxn",
            evaluation=lambda _weights: cast(PayoffEvaluation, self.payoff()),
            terms=[],
            file=None,
            variant="",
            handicaps=HANDICAPS if self.goal == "win" else POINTS_HANDICAPS,
            width=WIDTH,
        )

    @cached_property
    def observation_shape(self) -> tuple[int, ...]:  # type: ignore[override]
        return (self._layout.size,)

    @cached_property
    def _layout(self) -> ObservationLayout:
        boards = self._survey.boards()
        boards = boards[:: len(boards) // LAYOUT_BOARDS + 1]
        seats = range(self.seats if self.hidden else 1)
        return ObservationLayout(
            self.seats, (self._view(board, seat) for board in boards for seat in seats)
        )

    def _view(self, board: PlainBoard, seat: int) -> values.Values:
        with self.caller.blaming(board.trail):
            return dict(vars(self.caller.masked(board.node, seat)))

    def _observation(self, board: PlainBoard, seat: int) -> tuple[float, ...]:
        return self._layout.numbers(self._view(board, seat), seat)


def _text(method: str, value: object) -> str:
    if not isinstance(value, str):
        sentence = _("{method}() must return text, not {value}.")
        raise Breach(method, sentence.format(method=method, value=quoted(value)))
    return value


def _viewer(board: PlainBoard, viewers: Collection[int]) -> int | None:
    return board.player if board.player in viewers else min(viewers, default=None)
