"""What a quiet move does for the three things that matter: the Gigas, one's gate and a rival's."""

from collections.abc import Iterator

from tablier.core import bits
from tablier.core.language import _
from tablier.core.tutor import Remark
from tablier.games.trifecta.drawing.touches import acted, new_aspect
from tablier.games.trifecta.rules import pressure
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import STRENGTH, SWIFTNESS, THE_GIGAS
from tablier.games.trifecta.rules.footprints import TILES
from tablier.games.trifecta.rules.geometry import GATES, IVORY, NAMES, PLACES
from tablier.games.trifecta.text import words

NEAR = 4  # links: a flight of the Gigas, or two moves of a quick Fowl


def links_between(tile: int, other: int) -> int:
    """Each link crosses one of the lines that run in the chamber's three directions."""
    one, two = (
        (row, (number - 1) // 2, (2 * row + 1 - number) // 2)
        for row, number in (PLACES[tile], PLACES[other])
    )
    return sum(abs(first - second) for first, second in zip(one, two, strict=True))


def spots(board: Chamber, *pieces: int) -> tuple[str, ...]:
    return tuple(NAMES[tile] for piece in pieces for tile in TILES[board.footprints[piece]])


def _away(board: Chamber, piece: int, *tiles: int) -> int:
    return min(links_between(own, tile) for own in TILES[board.footprints[piece]] for tile in tiles)


def _from_gigas(board: Chamber, piece: int) -> int:
    return _away(board, piece, *TILES[board.footprints[THE_GIGAS]])


def _rivals(board: Chamber, seat: int) -> list[int]:
    return [rival for rival in bits.members(board.living) if rival != seat]


def _is_besieged(board: Chamber, seat: int) -> bool:
    attackers = bits.members(sum(board.factions) & ~board.factions[seat])
    return any(_away(board, piece, GATES[board.size][seat]) <= NEAR for piece in attackers)


def gate_is_near(board: Chamber) -> bool:
    """Return whether any creature has come near a rival's gate."""
    return any(_is_besieged(board, seat) for seat in bits.members(board.living))


def _is_guarded(board: Chamber, seat: int) -> bool:
    return bool(board.factions[seat] >> board.piece_on(GATES[board.size][seat]) & 1)


def _on_gigas(board: Chamber, seat: int) -> int:
    return 0 if board.commander == seat else pressure.pressure_on(board, THE_GIGAS, seat)


def merits(board: Chamber, action: int) -> Iterator[Remark]:
    """Yield what a go or a change of aspect does, the weightiest first."""
    seat, piece, after = board.player, board.actor(action), acted(board, action)
    gate, creature = GATES[board.size][seat], words.called(board, piece)
    if _on_gigas(after, seat) > _on_gigas(board, seat):
        sentence = _("It raises your pressure on the Mage Gigas to {count}, against {armor} armor.")
        text = sentence.format(count=_on_gigas(after, seat), armor=pressure.armor(after, THE_GIGAS))
        yield Remark(text, spots(board, THE_GIGAS))
    if _is_guarded(after, seat) and not _is_guarded(board, seat):
        yield Remark(_("It puts a guard on your gate."), (NAMES[gate],))
    if _is_besieged(board, seat) and _away(after, piece, gate) < _away(board, piece, gate):
        sentence = _("It brings {creature} back towards your gate, which a rival is near.")
        yield Remark(sentence.format(creature=creature), (NAMES[gate],))
    if board.commander != seat and _nears(board, action):
        sentence = _("It brings {creature} nearer to the Mage Gigas.")
        yield Remark(sentence.format(creature=creature), spots(board, THE_GIGAS))
    gates = {GATES[board.size][rival]: rival for rival in _rivals(board, seat)}
    target = min(gates, key=lambda tile: _away(after, piece, tile))
    if _away(after, piece, target) < _away(board, piece, target):
        sentence = _("It brings {creature} nearer to {rival}'s gate.")
        text = sentence.format(creature=creature, rival=_(words.SEATS[gates[target]]))
        yield Remark(text, (NAMES[target],))
    if (aspect := new_aspect(action)) is not None:
        yield Remark(_aspect(aspect, TILES[board.footprints[piece]][0]))


def _aspect(aspect: int, tile: int) -> str:
    if aspect == SWIFTNESS:
        return _("With Swiftness, that Fowl can go one tile or two.")
    if aspect == STRENGTH:
        return _("With Strength, that Fowl presses at least 2 on any tile.")
    if IVORY[tile]:
        return _("With Sight, that Fowl leaps from ivory to ivory, where it presses 2.")
    return _("With Sight, that Fowl can leap over anything.")


def faults(board: Chamber, played: int, best: int) -> Iterator[Remark]:
    """Yield how one move falls short of another. Neither is a conquest or a pass."""
    seat, after, better = board.player, board.after(played), board.after(best)
    gate, gigas = GATES[board.size][seat], spots(board, THE_GIGAS)
    if better.commander == seat != after.commander:
        yield Remark(_("It misses the chance to command the Mage Gigas."), gigas)
    if after.quiet and not better.quiet:
        yield Remark(_("It misses a capture."))
    if _is_guarded(better, seat) and not _is_guarded(after, seat):
        yield Remark(_("It leaves your gate without a guard."), (NAMES[gate],))
    if after.commander != seat and _on_gigas(after, seat) < _on_gigas(better, seat):
        sentence = _(
            "It leaves your pressure on the Mage Gigas at {count}, where the better move has"
            " {other}."
        )
        yield Remark(
            sentence.format(count=_on_gigas(after, seat), other=_on_gigas(better, seat)), gigas
        )
    if pressure.is_contested(after, THE_GIGAS) and not pressure.is_contested(better, THE_GIGAS):
        yield Remark(
            _("It leaves the Mage Gigas contested, with 1 armor less against your rivals."), gigas
        )
    yield from _strayings(board, played, best)


def _strayings(board: Chamber, played: int, best: int) -> Iterator[Remark]:
    seat, after, better = board.player, acted(board, played), acted(board, best)
    gate, gigas, piece = GATES[board.size][seat], spots(board, THE_GIGAS), board.actor(played)
    creature = words.called(board, piece)
    if _is_besieged(after, seat) and _away(after, piece, gate) > _away(better, piece, gate):
        sentence = _("It leaves {creature} farther from your gate, which a rival is near.")
        yield Remark(sentence.format(creature=creature), (NAMES[gate],))
    if after.commander != seat and _from_gigas(after, piece) > _from_gigas(board, piece):
        sentence = _("It takes {creature} farther from the Mage Gigas.")
        yield Remark(sentence.format(creature=creature), gigas)
    if (
        new_aspect(played) is not None
        and new_aspect(best) is None
        and not pressure.fallen(after, seat)
    ):
        yield Remark(_("It spends a turn on a change of aspect that captures nothing."))
    if board.commander != seat and _nears(board, best) and not _nears(board, played):
        sentence = _("Unlike the better move, it brings no creature nearer to the Mage Gigas.")
        yield Remark(sentence, gigas)


def _nears(board: Chamber, action: int) -> bool:
    piece = board.actor(action)
    return _from_gigas(acted(board, action), piece) < _from_gigas(board, piece)
