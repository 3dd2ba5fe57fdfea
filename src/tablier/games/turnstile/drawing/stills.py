"""A sight as a picture with nothing to do in it: its cards, captions and labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tablier.core import bits
from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Piece, Scene, replace
from tablier.core.language import _, ngettext, worded
from tablier.games.turnstile.drawing import art, card_art, card_count
from tablier.games.turnstile.drawing.layout import (
    Place,
    Quarters,
    TurnstileLayout,
    outline,
    slot_spot,
)
from tablier.games.turnstile.drawing.visible import Cards, Visible
from tablier.games.turnstile.rules.cards import SLOTS
from tablier.games.turnstile.text.card_names import best_five, face_of, hand_name, spread
from tablier.games.turnstile.text.words import SEATS

CARDS_A_LAYER = 9  # a stock is drawn one card thicker for each of these


@lru_cache(svg.REMEMBERED)
def piece(card: int | None, place: Place) -> Piece:
    """Return a card. Backs are all of one kind, so that a glide tells nothing."""
    kind = "back" if card is None else f"card{card}"
    return Piece(kind, card_art.picture(card, place.scale), place.x, place.y)


def ring(*row: Place, colour: str = svg.GOLD) -> str:
    return svg.stroke(outline(*row, margin=2), colour=colour, width=4.5)


@worded
def named(held: Cards) -> str:
    if faces := [card for card in held if card is not None]:
        return spread(faces)
    if not held:
        return _("empty")
    backs = ngettext("{count} card, face down", "{count} cards, face down", len(held))
    return backs.format(count=len(held))


def standing(sight: Visible, seat: int) -> str:
    count = sight.sides[seat].owned
    line = ngettext("Owns {count} card", "Owns {count} cards", count)
    if seat == sight.leader:
        line = ngettext("Owns {count} card, plays first", "Owns {count} cards, plays first", count)
    return line.format(count=count)


def as_set(held: Iterable[int | None]) -> int:
    return sum(bits.only(card) for card in held if card is not None)


@dataclass(frozen=True)
class TurnstileStage:
    """A layout, and who sits where."""

    layout: TurnstileLayout
    near: int
    rounds: int

    def quarters(self, seat: int) -> Quarters:
        return self.layout.near if seat == self.near else self.layout.far

    def hand(self, sight: Visible, seat: int) -> list[tuple[int | None, Place]]:
        held = sight.sides[seat].hand
        return list(zip(held, self.quarters(seat).hands[len(held)], strict=True))

    def on_stock(self, sight: Visible, seat: int) -> Place:
        """Return the place of a stock's top card."""
        return (
            self._layers(sight, seat)[-1] if sight.sides[seat].stock else self.quarters(seat).stock
        )

    def _layers(self, sight: Visible, seat: int) -> list[Place]:
        place, layers = self.quarters(seat).stock, -(-sight.sides[seat].stock // CARDS_A_LAYER)
        return [place.moved(-2 * i * place.scale, -3 * i * place.scale) for i in range(layers)]

    def staked(self, sight: Visible, *, fanned: bool = False) -> list[tuple[int | None, Place]]:
        """Return the cards on the table. Fanned piles show their buried cards."""
        laid: list[tuple[int | None, Place]] = []
        for seat, side in enumerate(sight.sides):
            quarters = self.quarters(seat)
            laid += zip(side.discards, quarters.discards, strict=False)
            laid += zip(side.meld, quarters.meld, strict=False)
            if sight.loading:
                laid += zip(side.load, quarters.load, strict=False)
            else:
                laid += [(None, self.layout.sixth)] * len(side.load)
        for pile, slot in zip(sight.piles, self.layout.slots, strict=False):
            for height, card in enumerate(pile):
                depth = min(len(pile) - 1 - height, 2)
                shift = (0, 72 * slot.scale * height) if fanned else (-2 * depth, -5 * depth)
                laid.append((card, slot.moved(*shift)))
        return laid

    def pieces(self, sight: Visible, *, fanned: bool = False) -> list[Piece]:
        pieces = []
        for seat in range(2):
            pieces += [piece(None, at) for at in self._layers(sight, seat)]
            pieces += [piece(*each) for each in self.hand(sight, seat)]
        return pieces + [piece(*each) for each in self.staked(sight, fanned=fanned)]

    def still(self, sight: Visible) -> Scene:
        return Scene(
            self.pieces(sight),
            self._marks(sight),
            self._shades(sight),
            standings=[standing(sight, seat) for seat in range(2)],
        )

    def _shades(self, sight: Visible) -> list[str]:
        layout, shades = self.layout, [self._round(sight)]
        for seat, side in enumerate(sight.sides):
            quarters = self.quarters(seat)
            shades.append(art.under([quarters.stock], _("Owns {count}").format(count=side.owned)))
            if sight.loading:
                words = _("{seat}'s load").format(seat=_(SEATS[seat]))
                shades.append(
                    "".join(map(art.bay, quarters.load)) + art.under(quarters.load, words)
                )
        if far := [place for _card, place in self.hand(sight, 1 - self.near)]:
            shades.append(art.under(far, _("Hand")))
        if not sight.loading:
            shades.append("".join(map(art.bay, layout.slots)))
        words = _("Sixth") if self._sixth(sight) else _("Turnstile")
        size = svg.fitting(words, 21, letters=9)
        shades.append(
            art.caption(layout.sixth.x, layout.sixth.y + (68 if layout.tall else 94), words, size)
        )
        if not layout.tall:
            shades.append(
                card_count.panel(sight.count, layout.tally) if sight.count else self._title()
            )
        return shades

    def _title(self) -> str:
        x, y, width, height = self.layout.tally
        lettering = {"fill": art.THREAD, "font_style": "italic"}
        return art.caption(x + width / 2, y + height / 2 - 16, "Texas Turnstile", 50, **lettering)

    def _round(self, sight: Visible) -> str:
        leads = _("Game over")
        if sight.leader is not None:
            leads = _("{seat} leads").format(seat=_(SEATS[sight.leader]))
        heading = _("Round {round} of {rounds}").format(round=sight.round, rounds=self.rounds)
        if not self.layout.medal:
            return art.caption(*self.layout.far.plaque, f"{heading} · {leads}", 23, fill=art.THREAD)
        x, y = self.layout.medal
        return (
            art.caption(x, y - 40, _("Round"))
            + art.caption(x, y - 1, str(sight.round), 54, fill=svg.GOLD, font_weight=700)
            + art.caption(x, y + 40, _("of {rounds}").format(rounds=self.rounds))
            + art.caption(x, y + 94, leads)
        )

    def _sixth(self, sight: Visible) -> tuple[int, int | None] | None:
        """Return the loader and the card, once five others are face up."""
        loaded = [(seat, card) for seat, side in enumerate(sight.sides) for card in side.load]
        return loaded[0] if loaded and len(sight.piles) == SLOTS else None

    def _marks(self, sight: Visible) -> list[str]:
        marks = []
        for seat in range(2):
            top = self.on_stock(sight, seat)
            marks.append(art.chip(seat, top.x, top.y, 52 * top.scale))
        for pile, slot in zip(sight.piles, self.layout.slots, strict=False):
            if len(pile) > 1:
                marks.append(svg.tag(slot.right - 22, slot.top + 2, f"+{len(pile) - 1}", size=21))
        if (sixth := self._sixth(sight)) and sixth[1] is not None:
            marks.append(
                svg.tag(self.layout.sixth.x, self.layout.sixth.y, face_of(sixth[1]), size=24)
            )
        return marks

    def best_so_far(self, sight: Visible, adding: Sequence[int] = ()) -> list[str]:
        """Return a plaque for each seat whose meld can be seen, naming its best hand."""
        plaques = []
        for seat, side in enumerate(sight.sides):
            if meld := as_set(side.meld) | as_set(adding if seat == self.near else ()):
                hand = hand_name(meld | as_set(sight.tops))
                words = _("Best so far: {hand}").format(hand=hand)
                plaques.append(art.plaque(*self.quarters(seat).plaque, words, seat=seat))
        return plaques

    def showdown(self, sight: Visible, shown: Sequence[int], lit: Sequence[int]) -> Scene:
        """Return the table with these seats' best five marked and named, and `lit` ones ringed."""
        scene, plaques = self.still(sight), []
        board = dict(zip(sight.tops, self.layout.slots, strict=True))
        places, chips = dict(board), []
        fives: dict[int, list[int]] = {}
        for seat in shown:
            quarters, meld = self.quarters(seat), bits.members(as_set(sight.sides[seat].meld))
            places |= zip(meld, quarters.meld, strict=True)
            seven = as_set([*meld, *board])
            fives[seat] = best_five(seven)
            for card in fives[seat]:
                place = places[card]
                y = place.foot - 8 if (seat == self.near) == (card in board) else place.top + 8
                chips.append(art.chip(seat, place.x, y, 16))
            words = _("{seat} has {hand}").format(seat=_(SEATS[seat]), hand=hand_name(seven))
            plaques.append(art.plaque(*quarters.plaque, words, seat=seat, lit=seat in lit))
        used = {card for five in fives.values() for card in five}
        marks = [art.veil(place) for card, place in places.items() if card not in used]
        marks += [ring(places[card]) for seat in lit for card in fives[seat]]
        return replace(scene, marks=[*marks, *scene.marks, *plaques, *chips])

    def labels(self, sight: Visible) -> dict[str, str]:
        labels = self._side_labels(sight, 1 - self.near)
        if sixth := self._sixth(sight):
            label = _("The sixth card, loaded by {seat}: {cards}")
            labels["sixth"] = label.format(seat=_(SEATS[sixth[0]]), cards=named(sixth[1:]))
        for slot, (*buried, top) in enumerate(sight.piles):
            label = _("Slot {slot}: {card}, over {buried}") if buried else _("Slot {slot}: {card}")
            labels[slot_spot(slot)] = label.format(
                slot=slot + 1, card=face_of(top), buried=spread(buried[::-1])
            )
        return labels | self._side_labels(sight, self.near)

    def _side_labels(self, sight: Visible, seat: int) -> dict[str, str]:
        side, quarters = sight.sides[seat], self.quarters(seat)
        parts: dict[str, tuple[str, Cards]] = {
            quarters.spot("stock"): (_("{seat}'s stock: {cards}"), (None,) * side.stock),
            quarters.spot("discards"): (_("{seat}'s discards: {cards}"), side.discards),
        }
        if sight.loading:
            parts[quarters.spot("load")] = (_("{seat}'s load: {cards}"), side.load)
        for i, card in enumerate(side.meld):
            parts[quarters.spot("meld", i)] = (_("{seat}'s meld: {cards}"), (card,))
        hand = _("{seat}'s hand: {cards}")
        if seat == self.near:
            parts |= {
                quarters.hand_spot(at): (hand, (card,)) for card, at in self.hand(sight, seat)
            }
        else:
            parts[quarters.spot("hand")] = (hand, side.hand)
        return {
            spot: label.format(seat=_(SEATS[seat]), cards=named(held))
            for spot, (label, held) in parts.items()
        }
