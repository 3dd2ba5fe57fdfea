"""Why a Trifecta move is refused."""

from tablier.core.errors import IllegalMove
from tablier.core.game import refuse
from tablier.core.language import N_
from tablier.core.players import OVER
from tablier.games.trifecta.rules import movement
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import ASPECTS, NO_PIECE
from tablier.games.trifecta.rules.footprints import (
    FIRST_WAY,
    FOOTPRINT_OF,
    FORMS,
    KIND_OF_FORM,
    LANDINGS,
    LAST_WAY,
)
from tablier.games.trifecta.rules.geometry import KEEPS
from tablier.games.trifecta.text.notation import ASPECT_WORDS, PASS, read_tiles

SENTENCES = {
    "unknown-move": N_("That is not a move."),
    "game-over": N_("The match is over."),
    "must-move": N_("You may pass only when you have no move."),
    "no-piece": N_("Nothing stands there."),
    "not-yours": N_("You do not command that creature."),
    "not-lead-tile": N_("Name a creature by its first tile."),
    "not-a-fowl": N_("Only a Fowl changes aspect."),
    "same-aspect": N_("It already has that aspect."),
    "committed": N_("This Fowl must move before it changes again."),
    "own-keep": N_("No army may rest on its own keep."),
    "closed-keep": N_("That ruler has already fallen."),
    "keep-out-of-reach": N_("This creature cannot take that keep now."),
    "wrong-shape": N_("The creature does not have that shape."),
    "out-of-reach": N_("It cannot get there in one move."),
    "occupied": N_("Every tile it lands on must be empty."),
    "path-blocked": N_("Swiftness needs an empty way."),
    "name-the-keep": N_("That wins: write the keep alone as the destination."),
}


def refusal(board: Chamber, token: str) -> IllegalMove:
    return refuse(SENTENCES, _code(board, token))


def _code(board: Chamber, token: str) -> str:
    """Return the code for a token that is not legal."""
    name, _sign, rest = token.partition("=" if "=" in token else "-")
    start = read_tiles(name, board)
    end = () if "=" in token else read_tiles(rest, board)
    is_change = "=" in token and rest in ASPECT_WORDS
    if token != PASS and not (len(start) == 1 and (end or is_change)):
        return "unknown-move"
    if board.player == OVER:
        return "game-over"
    if token == PASS:
        return "must-move"
    piece = board.piece_on(start[0])
    if piece == NO_PIECE:
        return "no-piece"
    if board.owner(piece) != board.player:
        return "not-yours"
    if start[0] != movement.lead_tile(board, piece):
        return "not-lead-tile"
    if not is_change:
        return _keep_code(board, end) or _go_code(board, piece, end)
    if board.kinds[piece] >= ASPECTS:
        return "not-a-fowl"
    return "same-aspect" if rest == ASPECT_WORDS[board.kinds[piece]] else "committed"


def _keep_code(board: Chamber, tiles: tuple[int, ...]) -> str | None:
    rulers = [seat for seat, keep in enumerate(KEEPS[board.size]) if keep in tiles]
    if board.player in rulers:
        return "own-keep"
    if any(not board.living >> seat & 1 for seat in rulers):
        return "closed-keep"
    return "keep-out-of-reach" if rulers and len(tiles) == 1 else None


def _go_code(board: Chamber, piece: int, tiles: tuple[int, ...]) -> str:
    start, kind, landing = board.footprints[piece], board.kinds[piece], FOOTPRINT_OF.get(tiles)
    if landing is None or KIND_OF_FORM[landing % FORMS] != KIND_OF_FORM[start % FORMS]:
        return "wrong-shape"
    if landing not in LANDINGS[start][FIRST_WAY[kind] : LAST_WAY[kind]]:
        return "out-of-reach"
    if movement.is_occupied(board, piece, landing):
        return "occupied"
    if movement.is_blocked(board, piece, LANDINGS[start].index(landing)):
        return "path-blocked"
    return "name-the-keep"
