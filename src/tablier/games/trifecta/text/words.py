"""Trifecta in sentences: what a move did, what to do now, and who won."""

from tablier.core import bits
from tablier.core.language import N_, _, listed
from tablier.core.players import OVER
from tablier.games.trifecta.rules import armies, movement, pressure
from tablier.games.trifecta.rules.board import Chamber
from tablier.games.trifecta.rules.creatures import (
    ASPECTS,
    CONQUEST_SLOT,
    FIRST_ASPECT_SLOT,
    KEEP_TAKEN,
    LAST_STANDING,
    SLOTS,
    THE_GIGAS,
)
from tablier.games.trifecta.rules.footprints import TILES
from tablier.games.trifecta.rules.geometry import KEEPS, NAMES, NOBODY
from tablier.games.trifecta.text import notation

SEATS = (N_("Ember"), N_("Azure"), N_("Dorian"))
ASPECT_TITLES = (N_("Strength"), N_("Swiftness"), N_("Sight"))
CREATURES = (*[N_("Mage Fowl")] * ASPECTS, N_("Mage Beast"), N_("Mage Bear"), N_("Mage Gigas"))


def tiles(footprint: int) -> str:
    """Return "d5, e5 and e6"."""
    return listed([NAMES[tile] for tile in TILES[footprint]])


def called(board: Chamber, piece: int) -> str:
    """Name a piece among its own side's: only the Fowl need a tile to tell them apart."""
    name = _("the {creature} on {tiles}") if board.kinds[piece] < ASPECTS else _("the {creature}")
    return name.format(**blanks(board, piece))


def blanks(board: Chamber, piece: int) -> dict[str, str]:
    """Return what a sentence may say of a piece: its `seat`, `creature` and `tiles`."""
    owner = board.owner(piece)
    return {
        "seat": "" if owner == NOBODY else _(SEATS[owner]),
        "creature": _(CREATURES[board.kinds[piece]]),
        "tiles": tiles(board.footprints[piece]),
    }


def describe(board: Chamber, action: int) -> list[str]:
    if action % SLOTS == CONQUEST_SLOT:
        return [_conquest(board, board.actor(action))]
    pressed, after = board.copy(), board.after(action)
    pressed.act(action)
    sentences = [_deed(board, action)]
    for target in armies.in_reading_order(pressed, pressure.fallen(pressed, board.player)):
        sentences += [fall(pressed, target), *_arithmetic(pressed, target)]
    return sentences + aftermath(board, after) + warnings(after)


def aftermath(board: Chamber, after: Chamber) -> list[str]:
    """Say which factions a move put out, and whether that freed the Gigas."""
    sentences = []
    for seat in bits.members(board.living & ~after.living):
        sentence = _("{seat} has no army left and is out of the game. Its keep is closed.")
        sentences.append(sentence.format(seat=_(SEATS[seat])))
    if board.commander != NOBODY and after.commander == NOBODY:
        sentences.append(_("The Mage Gigas has lost its commander and is unbound."))
    return sentences


def _conquest(board: Chamber, piece: int) -> str:
    rival = movement.keep_in_reach(board, piece, board.player)
    return _("{seat}'s {creature} takes {rival}'s keep on {keep}.").format(
        **blanks(board, piece), rival=_(SEATS[rival]), keep=NAMES[KEEPS[board.size][rival]]
    )


def _deed(board: Chamber, action: int) -> str:
    if action == board.passing:
        return _("{seat} has no move and passes.").format(seat=_(SEATS[board.player]))
    piece, slot = board.actor(action), action % SLOTS
    if FIRST_ASPECT_SLOT <= slot < CONQUEST_SLOT:
        return _("{seat}'s {creature} on {tiles} changes from {old} to {new}.").format(
            **blanks(board, piece),
            old=_(ASPECT_TITLES[board.kinds[piece]]),
            new=_(ASPECT_TITLES[slot - FIRST_ASPECT_SLOT]),
        )
    sentence = _("{seat}'s {creature} goes to {landing}.")
    if board.kinds[piece] < ASPECTS:
        sentence = _("{seat}'s {creature} goes from {tiles} to {landing}.")
    return sentence.format(**blanks(board, piece), landing=tiles(board.landing(action)))


def fall(board: Chamber, target: int) -> str:
    """Say how a piece falls, given the board after the move and before the captures."""
    if target == THE_GIGAS and board.commander == NOBODY:
        sentence = _(
            "{mover} takes command of the {creature}: {pressure} pressure against {armor} armor."
        )
    elif target == THE_GIGAS:
        sentence = _(
            "{mover} seizes the {creature} from {seat}: {pressure} pressure against {armor} armor."
        )
    elif board.kinds[target] < ASPECTS:
        sentence = _(
            "{seat}'s {creature} on {tiles} is taken: {pressure} pressure against {armor} armor."
        )
    else:
        sentence = _("{seat}'s {creature} is taken: {pressure} pressure against {armor} armor.")
    return sentence.format(
        **blanks(board, target),
        mover=_(SEATS[board.player]),
        pressure=pressure.pressure_on(board, target, board.player),
        armor=pressure.armor(board, target),
    )


def _arithmetic(board: Chamber, target: int) -> list[str]:
    """Say where the pressure on a fallen piece came from, and why its armor was low."""
    seat, shares = board.player, []
    pressers = pressure.adjacent(board, target) & board.factions[seat]
    for piece in armies.in_reading_order(board, pressers):
        share = _("{count} from {creature}")
        if pressure.in_trinity(board, piece, seat):
            share = _("{count} from {creature} (with 1 for the Trinity)")
        count = pressure.pressure_from(board, piece, seat, target)
        shares.append(share.format(creature=called(board, piece), count=count))
    sentences = [_("That is {shares}.").format(shares=listed(shares))]
    if pressure.is_contested(board, target):
        sentences.append(_("It was contested by two factions, so its armor was 1 less."))
    return sentences


def warnings(board: Chamber) -> list[str]:
    """Return a sentence for each piece that could take a keep on its next move."""
    sentence = _("Danger: {seat}'s {creature} on {tiles} can take {rival}'s keep next move.")
    return [
        sentence.format(**blanks(board, piece), rival=_(SEATS[rival]))
        for piece, rival in (armies.threats(board) if board.player != OVER else ())
    ]


def prompt(board: Chamber) -> str:
    actions = board.actions()
    if actions == [board.passing]:
        return _("You have no move. Type {move}.").format(move=notation.PASS)
    tokens = [notation.token(board, action) for action in actions]
    for action, token in zip(actions, tokens, strict=True):
        if action % SLOTS == CONQUEST_SLOT:
            return _("You can take a keep and win: type {move}.").format(move=token)
    go = max((token for token in tokens if "-" in token), key=len, default=None)
    change = next((token for token in tokens if "=" in token), None)
    if go and change:
        sentence = _(
            "Name a creature's first tile and all its new tiles, as in {go}, "
            "or change a Fowl's aspect, as in {change}."
        )
    elif go:
        sentence = _("Name a creature's first tile and all its new tiles, as in {go}.")
    else:
        sentence = _("No creature can go anywhere. Change a Fowl's aspect, as in {change}.")
    return sentence.format(go=go, change=change)


def verdict(board: Chamber) -> str:
    seat = _(SEATS[board.turn])
    if board.ending == KEEP_TAKEN:
        rival = movement.keep_in_reach(board, board.conqueror, board.turn)
        return _("{seat} wins by taking {rival}'s keep.").format(seat=seat, rival=_(SEATS[rival]))
    if board.ending == LAST_STANDING:
        return _("{seat} wins as the last faction standing.").format(seat=seat)
    return _("The game is drawn after {count} moves without a capture.").format(count=board.quiet)
