"""What Trifecta's board says of its tiles, its creatures and a move not yet made."""

from collections.abc import Iterable, Mapping

from tablier.core.language import N_, _, listed, ngettext, worded
from tablier.games.trifecta.rules import armies, pressure
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import ASPECTS, THE_GIGAS
from tablier.games.trifecta.rules.footprints import TILES
from tablier.games.trifecta.rules.geometry import GATES, IVORY, KEEPS, NAMES, NOBODY, ROWS, SEATS
from tablier.games.trifecta.text import words

TO_ASPECT = (N_("To Strength"), N_("To Swiftness"), N_("To Sight"))
HABITS = (
    N_("It steps across one edge. It presses 2, or 3 from obsidian."),
    N_("It steps across one or two edges, by an empty way. It presses 1."),
    N_("It leaps exactly two tiles, over anything. It presses 1, or 2 from ivory."),
    N_("It crawls one or two tiles, either end first. It presses 1."),
    N_("It crawls one tile, or rotates. It presses 2, or 3 where it touches with obsidian."),
    N_("It flies or rotates. It presses 3, and its army's creatures beside it press 1 more."),
)


def _creature(kind: int) -> str:
    if kind < ASPECTS:
        return _("Mage Fowl ({aspect})").format(aspect=_(words.ASPECT_TITLES[kind]))
    return _(words.CREATURES[kind])


def title(board: Chamber, piece: int) -> str:
    return _title(board.owner(piece), board.kinds[piece])


@worded
def _title(owner: int, kind: int) -> str:
    if owner == NOBODY:
        return _("The unbound Mage Gigas")
    named = _("{seat}'s {creature}")
    return named.format(seat=_(words.SEATS[owner]), creature=_creature(kind))


def labels(board: Chamber, pieces: Iterable[int]) -> dict[str, str]:
    """Return what each tile is, and which of these pieces stands on it."""
    found = dict(_grounds(board.size, board.living))
    kinds, footprints = board.kinds, board.footprints
    for piece in pieces:
        standing = _standing(board.owner(piece), kinds[piece], board.committed >> piece & 1)
        for tile in TILES[footprints[piece]]:
            if board.piece_on(tile) == piece:
                found[NAMES[tile]] += standing
    return found


@worded
def _standing(owner: int, kind: int, committed: int) -> str:
    return ", ".join(["", _title(owner, kind), *[_("committed")] * committed])


@worded
def _grounds(size: int, living: int) -> Mapping[str, str]:
    tiles = range(ROWS[size] ** 2)
    return {NAMES[tile]: f"{NAMES[tile]}, {_ground(size, living, tile)}" for tile in tiles}


def _ground(size: int, living: int, tile: int) -> str:
    ground = _("ivory") if IVORY[tile] else _("obsidian")
    for seat in range(SEATS):
        lives = living >> seat & 1
        if tile == KEEPS[size][seat]:
            keep = _("{seat}'s keep") if lives else _("{seat}'s closed keep")
            return keep.format(seat=_(words.SEATS[seat]))
        if tile == GATES[size][seat] and lives:
            return _("{seat}'s gate").format(seat=_(words.SEATS[seat]))
    return ground


def standing(board: Chamber, seat: int) -> str:
    count = len(armies.army(board, seat))
    if not count:
        return _("Out of the game")
    if board.commander == seat:
        line = _("{count} and the Gigas")
    else:
        line = ngettext("{count} creature", "{count} creatures", count)
    return line.format(count=count)


def strain(board: Chamber, piece: int) -> str:
    """Return a piece's armor, whether it is contested, and each rival's pressure on it."""
    shares = [
        _("{count} from {seat}").format(count=count, seat=_(words.SEATS[seat]))
        for seat in range(SEATS)
        if seat != board.owner(piece) and (count := pressure.pressure_on(board, piece, seat))
    ]
    if pressure.is_contested(board, piece):
        sentence = _("{piece}: {armor} armor, contested. Pressure: {shares}.")
    elif shares:
        sentence = _("{piece}: {armor} armor. Pressure: {shares}.")
    else:
        sentence = _("{piece}: {armor} armor, under no pressure.")
    return sentence.format(
        piece=title(board, piece),
        armor=pressure.armor(board, piece),
        shares=listed(shares) if shares else "",
    )


def habits(board: Chamber, piece: int) -> list[str]:
    lines = [_(HABITS[board.kinds[piece]])]
    if board.committed >> piece & 1:
        lines.append(_("It is committed: it must move before it changes aspect again."))
    if board.owner(piece) == NOBODY:
        lines.append(_("It serves whoever matches its armor with pressure."))
    if pressure.is_contested(board, piece):
        lines.append(_("Two factions are adjacent to it, so its armor is 1 less."))
    return lines


def danger(board: Chamber, piece: int, ruler: int) -> str:
    return _("Danger: {seat}'s {creature} can take {rival}'s keep next move.").format(
        **words.blanks(board, piece), rival=_(words.SEATS[ruler])
    )


def outcome(board: Chamber, fallen: list[int]) -> str:
    """Return what a move would take, given the board before any piece has fallen."""
    captured = [piece for piece in fallen if piece != THE_GIGAS]
    if not fallen:
        return _("This captures nothing.")
    if not captured:
        return _("This takes command of the Mage Gigas.")
    if THE_GIGAS in fallen:
        return ngettext(
            "This takes the Mage Gigas and {count} creature more.",
            "This takes the Mage Gigas and {count} creatures more.",
            len(captured),
        ).format(count=len(captured))
    if len(captured) > 1:
        return ngettext(
            "This captures {count} creature.", "This captures {count} creatures.", len(captured)
        ).format(count=len(captured))
    return _(
        "This captures {seat}'s {creature}: {pressure} pressure against {armor} armor."
    ).format(
        **words.blanks(board, captured[0]),
        pressure=pressure.pressure_on(board, captured[0], board.player),
        armor=pressure.armor(board, captured[0]),
    )


def chamber(board: Chamber) -> list[str]:
    """Return in words what the trays show, and every danger to a keep."""
    lines = words.warnings(board)
    if board.commander == NOBODY:
        lines.append(_("The Mage Gigas is unbound."))
    else:
        lines.append(_("{seat} commands the Mage Gigas.").format(**words.blanks(board, THE_GIGAS)))
    quiet = _("Moves in a row without a capture: {count}. The game is drawn at {limit}.")
    return [*lines, quiet.format(count=board.quiet, limit=board.quiet_limit)]
