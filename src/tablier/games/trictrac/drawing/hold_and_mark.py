"""The scenes in which no checker moves: hold or go, and marking by hand.

In a declaration the draft is the figure. Nothing in its scenes depends on the true count.
"""

from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Leads, Scene, Send, replace
from tablier.core.language import _
from tablier.games.trictrac.drawing import marks, pieces
from tablier.games.trictrac.drawing.choices import drafted
from tablier.games.trictrac.drawing.layout import DICE_SPOT, TOKEN_POINTS, point_spot, token_spot
from tablier.games.trictrac.drawing.stills import TrictracStage
from tablier.games.trictrac.rules.board import TrictracBoard
from tablier.games.trictrac.rules.geometry import HOLE, MARK, MOST_MARKED, OFF, TALON
from tablier.games.trictrac.text import words

STEP = 2  # every score is even


def hold_or_go(stage: TrictracStage, *, touch_move: bool) -> Scene:
    still, board = stage.still, stage.board
    said = [_("You have made twelve points."), _holding(board), _going(board)]
    if board.ecrire:
        said = [_holding(board), *words.pavillon_warning(board), words.going(board)]
    return replace(
        still,
        say=" ".join(said),
        notes={_("Hold or go"): words.hold_or_go(stage.board), **still.notes},
        touches=_pick_ups(stage.board, "hold") if touch_move else {},
        buttons={_("Hold"): Send("hold"), _("Go"): Send("go")},
    )


def _holding(board: TrictracBoard) -> str:
    owed = board.due if board.manual else board.gift
    sentence = _("Hold: play on from here.")
    if owed:
        sentence = _("Hold: play on, and pay {rival} {owed}.")
    return sentence.format(rival=words.title(1 - board.turn), owed=owed)


def _going(board: TrictracBoard) -> str:
    points = board.points[board.turn]
    sentence = _("Go: both sides start afresh, and you roll again.")
    if points:
        sentence = _("Go: give up your {points} spare points, start afresh and roll again.")
    return sentence.format(points=points)


def _pick_ups(board: TrictracBoard, token: str) -> Leads:
    """Return touches by which picking up any checker first sends a token."""
    return {
        point_spot(board.turn, point): Send(token, then=drafted((), point))
        for point in range(TALON, OFF)
        if board.count(board.turn, point)
    }


def declaring(stage: TrictracStage, figure: int) -> Scene:
    board, layout, still = stage.board, stage.layout, stage.still
    seat, token = board.turn, f"mark:{figure}"
    points = list(board.points)
    points[seat] = (points[seat] + figure) % HOLE
    score = pieces.score(layout, board, points)
    home = layout.token(seat, points[seat]) if points[seat] else layout.waiting_token(1)
    moves = _token_moves(board, figure)
    submit = (_("Mark {points}") if board.phase == MARK else _("Claim {points}")).format(
        points=figure
    )
    touches: Leads = {token_spot(seat, place): moves[place] or None for place in moves}
    if board.phase == MARK:
        touches |= _pick_ups(board, token)
    elif stage.roll:
        touches[DICE_SPOT] = Send(token)
    label = _("Move your token here to declare {points} points")
    return replace(
        still,
        pieces=[*stage.checkers.drawn()[0], *score, *stage.dice],
        marks=[
            *still.marks,
            *(_place(stage, place, moves[place]) for place in moves if moves[place] != figure),
            svg.ring(*home, layout.type_size + 1),
            marks.tally(layout, seat, figure, _("declared"), svg.GOLD),
        ],
        say=_declaring_prompt(stage),
        labels=stage.labels
        | {token_spot(seat, at): label.format(points=moves[at]) for at in moves},
        touches=touches,
        buttons={
            f"\N{MINUS SIGN}{STEP}": max(figure - STEP, 0) or None,
            f"+{STEP}": min(figure + STEP, MOST_MARKED),
            submit: Send(token),
        },
        main=submit,
        cancel=(None,) if figure else None,
        held=next(piece for piece in score if (piece.x, piece.y) == home),
    )


def _token_moves(board: TrictracBoard, figure: int) -> dict[int, int]:
    """Return the figure that each of the token's places would mean.

    The token may go back as far as the points already won. Before them, it has gone round.
    """
    won = board.points[board.turn]
    lap = (won + figure) // HOLE * HOLE - won
    meanings = {place: lap + place + HOLE * (lap + place < 0) for place in [*TOKEN_POINTS, HOLE]}
    if not (won + figure) % HOLE:
        meanings[HOLE] = figure  # picking the token up at home is not a round
    return {place: meant for place, meant in meanings.items() if meant <= MOST_MARKED}


def _place(stage: TrictracStage, place: int, figure: int) -> str:
    layout, seat = stage.layout, stage.board.turn
    if place == HOLE:
        return marks.tag(layout, layout.at(seat, layout.along(0), 0), f"+{figure}")
    return marks.tag(layout, layout.token(seat, place), f"+{figure}")


def _declaring_prompt(stage: TrictracStage) -> str:
    board = stage.board
    if board.phase == MARK:
        sentence = _("What do {high} and {low} score for you? Move your token, then mark.")
    elif stage.roll and stage.roll.ecole_paid:
        sentence = _("The école of {ecole} is already paid to you. Claim only {gifts}, if any.")
    elif stage.as_rolled:
        sentence = _(
            "The checkers are shown as {rival}'s dice found them. What did that roll give you? "
            "Move your token, then claim."
        )
    else:
        sentence = _("What did {rival}'s roll give you? Move your token, then claim.")
    return sentence.format(
        high=board.high,
        low=board.low,
        rival=words.title(1 - board.turn),
        ecole=stage.roll and stage.roll.ecole_paid,
        gifts=words.claimable(board),
    )
