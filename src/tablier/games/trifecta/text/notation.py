"""Trifecta's tokens, and its position: `EMBER AZURE DORIAN GIGAS COMMANDER TURN QUIET CONQUEST`."""

import re

from tablier.core.errors import InvalidPosition, quoted, require
from tablier.core.inputs import NUMBER, lower
from tablier.core.language import _
from tablier.games.trifecta.rules import armies, movement
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import (
    ASPECTS,
    BEAR,
    BEAST,
    CONQUEST_SLOT,
    FIRST_ASPECT_SLOT,
    GIGAS,
    NO_PIECE,
    SLOTS,
    THE_GIGAS,
)
from tablier.games.trifecta.rules.footprints import FOOTPRINT_OF, FORMS, KIND_OF_FORM, TILES
from tablier.games.trifecta.rules.geometry import KEEPS, NAMES, NOBODY, ROWS, SEATS

PASS = "pass"
ASPECT_WORDS = ("strength", "swiftness", "sight")
ASPECT_CODES = tuple(word[:2] for word in ASPECT_WORDS)
TILE_NAMED = {name: tile for tile, name in enumerate(NAMES)}
PIECE = re.compile(rf"([^=]*)(?:=({'|'.join(ASPECT_CODES)})(\*?))?")

_TILE = r"[a-o][1-9][0-9]?"
_TILES = rf"{_TILE}(?:[ .,+]{{0,2}}{_TILE}){{0,2}}"
LOOSE_ASPECT = re.compile(rf"({_TILE}) ?(?:[-=:]|to)? ?(s[a-z]+)")
LOOSE_GOES = (
    re.compile(rf"({_TILES}) ?(?:[-/:>]|->|to) ?({_TILES})"),
    re.compile(rf"({_TILE}) ?({_TILES})"),
)


def normalise(text: str) -> str:
    """Also take `c3 c5 c4`, `d6e8`, `c3.c4 to c4.c5`, `b2=si` and `b2 swift`."""
    text = lower(text.strip())
    spaced = " ".join(text.split())
    if change := LOOSE_ASPECT.fullmatch(spaced):
        meant = [word for word in ASPECT_WORDS if word.startswith(change[2])]
        return f"{change[1]}={meant[0]}" if meant else text
    for pattern in LOOSE_GOES:
        if go := pattern.fullmatch(spaced):
            start, end = (
                sorted(re.findall(_TILE, part), key=lambda name: (name[0], int(name[1:])))
                for part in go.groups()
            )
            return f"{start[0]}-{'.'.join(end)}"
    return text


def footprint_text(footprint: int) -> str:
    return ".".join([NAMES[tile] for tile in TILES[footprint]])


def read_tiles(text: str, board: Chamber) -> tuple[int, ...]:
    """Return one to three of the board's tiles, named in reading order; none for other text."""
    count = ROWS[board.size] ** 2
    tiles = [TILE_NAMED.get(name, count) for name in text.split(".")]
    in_order = len(tiles) <= 3 and tiles == sorted(set(tiles))
    return tuple(tiles) if in_order and tiles[-1] < count else ()


def token(board: Chamber, action: int) -> str:
    if action == board.passing:
        return PASS
    piece, slot = board.actor(action), action % SLOTS
    if slot == CONQUEST_SLOT:
        return _conquest(board, piece)
    lead = NAMES[movement.lead_tile(board, piece)]
    if FIRST_ASPECT_SLOT <= slot < CONQUEST_SLOT:
        return f"{lead}={ASPECT_WORDS[slot - FIRST_ASPECT_SLOT]}"
    return f"{lead}-{footprint_text(board.landing(action))}"


def _conquest(board: Chamber, piece: int) -> str:
    keep = KEEPS[board.size][movement.keep_in_reach(board, piece, board.turn)]
    return f"{NAMES[movement.lead_tile(board, piece)]}-{NAMES[keep]}"


def write(board: Chamber) -> str:
    footprints, kinds = board.footprints, board.kinds

    def piece_text(piece: int) -> str:
        text = footprint_text(footprints[piece])
        if kinds[piece] < ASPECTS:
            text += f"={ASPECT_CODES[kinds[piece]]}{'*' * (board.committed >> piece & 1)}"
        return text

    fields = [
        *(",".join(map(piece_text, armies.army(board, seat))) or "-" for seat in range(SEATS)),
        piece_text(THE_GIGAS),
        "-" if board.commander == NOBODY else board.commander,
        board.turn,
        board.quiet,
        "-" if board.conqueror == NO_PIECE else _conquest(board, board.conqueror),
    ]
    return " ".join(map(str, fields))


def read(position: str, board: Chamber) -> Chamber:
    """Set up an empty board from the text and return it, or raise InvalidPosition."""
    fields = position.split(" ")
    require(
        len(fields) == 8,
        _("A position has eight fields: three armies, Gigas, commander, turn, quiet, conquest."),
    )
    gigas, commander, turn, quiet, conquest = fields[SEATS:]
    for seat, army in enumerate(fields[:SEATS]):
        _read_army(army, seat, board)
    footprint = _read_footprint(gigas, board)
    require(
        KIND_OF_FORM[footprint % FORMS] == GIGAS,
        _("The Gigas covers three tiles of one color around one point."),
    )
    board.place(THE_GIGAS, GIGAS, footprint)
    living = [str(seat) for seat in range(SEATS) if board.living >> seat & 1]
    require(commander in (*living, "-"), _("The commander is the seat of a living faction, or -."))
    board.command(NOBODY if commander == "-" else int(commander))
    require(turn in living, _("The turn is the seat of a living faction: 0, 1 or 2."))
    require(
        re.fullmatch(NUMBER, quiet) and int(quiet) <= board.quiet_limit,
        _("The quiet count is a number from 0 to {most}.").format(most=board.quiet_limit),
    )
    board.turn, board.quiet = int(turn), int(quiet)
    board.begin_turn()
    return board if conquest == "-" else _conquered(conquest, board)


def _read_army(text: str, seat: int, board: Chamber) -> None:
    leads = []
    for part in text.split(",") if text != "-" else ():
        found = PIECE.fullmatch(part)
        footprint = _read_footprint(found[1] if found else part.partition("=")[0], board)
        kind = KIND_OF_FORM[footprint % FORMS]
        if found and found[2] and kind < ASPECTS:
            kind = ASPECT_CODES.index(found[2])
        elif not found or found[2] or kind not in (BEAST, BEAR):
            sentence = _("{text} is not a Fowl (e5=st, e5=sw or e5=si*), a Beast or a Bear.")
            raise InvalidPosition(sentence.format(text=quoted(part)))
        piece = armies.spare_piece(board, seat, kind)
        require(piece != NO_PIECE, _("An army has at most five Fowl, one Beast and one Bear."))
        board.place(piece, kind, footprint)
        board.committed |= bool(found[3]) << piece
        leads.append(TILES[footprint][0])
    require(leads == sorted(leads), _("List an army's pieces in reading order of first tiles."))


def _read_footprint(text: str, board: Chamber) -> int:
    """Return a footprint on which a new piece may stand."""
    tiles = read_tiles(text, board)
    if not tiles:
        sentence = _("{text} is not one to three tiles of this board, in reading order.")
    elif tiles not in FOOTPRINT_OF:
        sentence = _("No creature has the shape of {text}.")
    elif set(tiles) & set(KEEPS[board.size]):
        sentence = _("The piece on {text} covers a keep.")
    elif any(board.piece_on(tile) != NO_PIECE for tile in tiles):
        sentence = _("The piece on {text} shares a tile with another.")
    else:
        return FOOTPRINT_OF[tiles]
    raise InvalidPosition(sentence.format(text=quoted(text)))


def _conquered(text: str, board: Chamber) -> Chamber:
    for action in board.actions():
        if action % SLOTS == CONQUEST_SLOT and token(board, action) == text:
            return board.after(action)
    raise InvalidPosition(_("The conquest is -, or a move that takes a keep in this position."))
