"""The scenes of a turn. A draft is the hand cards chosen, in rising order, or one of the looks."""

from functools import cache, cached_property
from typing import cast

from tablier.core import bits
from tablier.core.drawing import svg
from tablier.core.drawing.scenes import Draft, Leads, Piece, Scene, Send, replace
from tablier.core.language import N_, _, ngettext
from tablier.core.players import OVER
from tablier.games.turnstile.drawing import art, card_art, card_count
from tablier.games.turnstile.drawing.layout import LIFT, Place, slot_spot
from tablier.games.turnstile.drawing.position import DrawnPosition
from tablier.games.turnstile.drawing.stills import piece, ring
from tablier.games.turnstile.drawing.visible import Count
from tablier.games.turnstile.rules import cards
from tablier.games.turnstile.rules.cards import NAMES
from tablier.games.turnstile.text import notation
from tablier.games.turnstile.text.card_names import face_of, hand_name, shown, spread

FOLDING, BURIED, COUNTING = "fold", "buried", "count"
WAYS = {  # a target's tag, and its label
    "cover": (N_("Cover"), N_("Cover {other} with {card}, leaving you {hand}")),
    "swap": (N_("Swap"), N_("Swap {card} for {other}, leaving you {hand}")),
    "discard": (N_("Discard"), N_("Discard {card}, leaving you {hand}")),
}


@cache
def _ghost(card: int, at: Place) -> str:
    return svg.element("g", svg.placed(at.x, at.y, card_art.picture(card, at.scale)), opacity=0.7)


@cache
def _tick(place: Place) -> str:
    at = place.moved(0, -LIFT)
    return ring(at) + art.tick(at.right - 14, at.top + 10)


class TurnstileChoices:
    def __init__(self, moment: DrawnPosition, waiting: str) -> None:
        self.moment, self.stage, self.sight = moment, moment.stage, moment.sight
        self.board, self.legal, self.waiting = moment.board, moment.known.legal, waiting
        self.seat, self.quarters = self.stage.near, self.stage.layout.near
        self.labels = self.stage.labels(self.sight)
        held = self.stage.hand(self.sight, self.seat) if self.legal else []
        self.hand = {cast(int, card): place for card, place in held}
        self.spots = {card: self.quarters.hand_spot(place) for card, place in self.hand.items()}

    def scene(self, draft: Draft) -> Scene:
        if isinstance(draft, str):
            return {FOLDING: self._folding, BURIED: self._buried, COUNTING: self._counting}[draft]()
        if not draft:
            return self._opening
        chosen = cast("tuple[int, ...]", draft)
        return self._aiming(*chosen) if self.board.phase == cards.PLAY else self._picking(chosen)

    def attempt(self, draft: Draft, spot: str) -> str | None:
        if self.board.phase != cards.PLAY or not isinstance(draft, tuple):
            return None
        card, far = NAMES[draft[0]], self.stage.layout.far
        tries = {slot_spot(i): f"cover:{card}:{NAMES[t]}" for i, t in enumerate(self.sight.tops)}
        # The card itself stands in for a hidden one, which is refused for the same reason.
        tries["sixth"] = f"cover:{card}:{card}"
        tries |= {far.spot("meld", i): f"swap:{card}:{card}" for i in range(cards.FULL_MELD)}
        return tries.get(spot)

    @cached_property
    def _opening(self) -> Scene:
        """Nothing is chosen yet."""
        piles = [slot_spot(slot) for slot, pile in enumerate(self.sight.piles) if len(pile) > 1]
        touches: Leads = dict.fromkeys(piles, BURIED)
        touches |= {spot: (card,) for card, spot in self.spots.items()}
        buttons: Leads = {self._price[0]: FOLDING} if "fold" in self.legal else {}
        if self.sight.count and self.stage.layout.tall:
            buttons[_("Count")] = COUNTING
        if piles:
            buttons[_("Buried")] = BURIED
        say, scene = self.waiting, self.moment.rest
        if self.legal and self.board.phase == cards.PLAY:
            say = _("Choose a card from your hand: cover a card with it, swap it, or discard it.")
        elif self.legal:
            say, scene = self._prompt(0), replace(scene, shades=[*scene.shades, self._bays])
        return replace(scene, say=say, labels=self.labels, touches=touches, buttons=buttons)

    def _lifted(self, chosen: tuple[int, ...]) -> Scene:
        pieces = list(self.moment.bare.pieces)
        for at, raised in map(self._raised.__getitem__, chosen):
            pieces[at] = raised
        return replace(self.moment.bare, pieces=pieces, cancel=(None,), sound="card")

    @cached_property
    def _raised(self) -> dict[int, tuple[int, Piece]]:
        """Each hand card's place among the pieces, and that card when it is chosen."""
        find = self.moment.bare.pieces.index
        return {
            card: (find(piece(card, at)), piece(card, at.moved(0, -LIFT)))
            for card, at in self.hand.items()
        }

    # Loading and melding.

    @cached_property
    def _vacant(self) -> list[Place]:
        """The places of the load or the meld that are still to fill."""
        side = self.sight.sides[self.seat]
        if self.board.phase == cards.LOAD:
            return self.quarters.load[len(side.load) :]
        return self.quarters.meld[len(side.meld) :]

    @cached_property
    def _bays(self) -> str:
        return "".join(ring(place._replace(scale=place.scale * 0.94)) for place in self._vacant)

    def _prompt(self, chosen: int) -> str:
        count = len(self._vacant) - chosen
        if self.board.phase == cards.LOAD:
            return ngettext(
                "Choose {count} more card to load. Five of the six loaded cards become the board.",
                "Choose {count} cards to load. Five of the six loaded cards become the board.",
                count,
            ).format(count=count)
        return ngettext(
            "Choose {count} more card for your meld, which stays hidden and counts for you alone.",
            "Choose {count} cards for your meld, which stays hidden and counts for you alone.",
            count,
        ).format(count=count)

    def _picking(self, chosen: tuple[int, ...]) -> Scene:
        scene, loading = self._lifted(chosen), self.board.phase == cards.LOAD
        full = len(chosen) == len(self._vacant)
        touches: Leads = {}
        for card, spot in self.spots.items():
            if card in chosen or not full:
                touches[spot] = tuple(sorted({*chosen} ^ {card})) or None
            elif len(chosen) == 1:
                touches[spot] = (card,)
        ghosts = map(_ghost, chosen, self._vacant)
        best = self.stage.best_so_far(self.sight, () if loading else chosen)
        picked = {
            self.spots[card]: _("{card}, chosen").format(card=face_of(card)) for card in chosen
        }
        scene = replace(
            scene,
            marks=[*scene.marks, *best, *(_tick(self.hand[card]) for card in chosen)],
            shades=[*scene.shades, *ghosts, self._bays],
            labels=self.labels | picked,
            touches=touches,
        )
        if not full:
            return replace(scene, say=self._prompt(len(chosen)), buttons={_("Clear"): None})
        verb, caption = ("load", _("Load {cards}")) if loading else ("meld", _("Meld {cards}"))
        caption = caption.format(cards=spread(chosen))
        send = Send(*(f"{verb}:{NAMES[card]}" for card in chosen))
        say = _("Confirm your choice, or touch a raised card to put it back.")
        return replace(scene, say=say, buttons={caption: send, _("Clear"): None}, main=caption)

    # The play.

    def _target(self, verb: str, other: int) -> tuple[str, list[Place]]:
        if verb == "cover":
            slot = self.sight.tops.index(other)
            return slot_spot(slot), [self.stage.layout.slots[slot]]
        if verb == "swap":
            number = self.sight.sides[self.seat].meld.index(other)
            return self.quarters.spot("meld", number), [self.quarters.meld[number]]
        return self.quarters.spot("discards"), self.quarters.discards

    def _hand_after(self, action: int) -> str:
        after = self.board.after(action)
        return hand_name(after.showing(self.seat) or shown(after, self.seat))

    def _aiming(self, card: int) -> Scene:
        scene, labels = self._lifted((card,)), dict(self.labels)
        touches: Leads = {at: None if each == card else (each,) for each, at in self.spots.items()}
        labels[self.spots[card]] = _("{card}, chosen").format(card=face_of(card))
        rings, tags = [], []
        for token, action in self.legal.items():
            verb, moved = notation.parts(self.board, action)
            if moved[:1] == [card]:
                spot, row = self._target(verb, moved[-1])
                touches[spot] = Send(token)
                labels[spot] = _(WAYS[verb][1]).format(
                    card=face_of(card), other=face_of(moved[-1]), hand=self._hand_after(action)
                )
                rings.append(ring(*row))
                tags.append(art.flag(row, _(WAYS[verb][0])))
        barred = [at for i, at in enumerate(self.stage.layout.slots) if slot_spot(i) not in touches]
        say = _("Put {card} on a card of the other colour, swap it into your meld, or discard it.")
        if len(barred) == cards.SLOTS:
            say = _("The board is all the colour of {card}. Swap it into your meld, or discard it.")
        lifted = self.hand[card].moved(0, -LIFT)
        best = self.stage.best_so_far(self.sight)
        return replace(
            scene,
            marks=[*map(art.veil, barred), *rings, *scene.marks, *tags, *best],
            shades=[*scene.shades, ring(lifted)],
            say=say.format(card=face_of(card)),
            labels=labels,
            touches=touches,
            buttons={_("Put it back"): None},
            held=piece(card, lifted),
        )

    # Folding, and the looks.

    @cached_property
    def _price(self) -> tuple[str, str]:
        """The fold button's caption, and the question that follows it."""
        after, caption = self.board.after(cards.FOLD), _("Fold: lose {cost}")
        question = _("Fold? You give up your {cost} cards on the table, and keep your hand.")
        if after.player == OVER and after.winners >> 1 - self.seat & 1:
            caption = _("Fold: lose {cost} and the game")
            question = _("Fold? Giving up your {cost} cards on the table loses the game.")
        elif after.player == OVER and after.winners:
            question = _(
                "Fold? You give up your {cost} cards on the table, and still win the game."
            )
        elif after.player == OVER:
            question = _("Fold? You give up your {cost} cards on the table, and the game is drawn.")
        cost = bits.count(self.board.staked(self.seat))
        return caption.format(cost=cost), question.format(cost=cost)

    def _stakes(self) -> list[tuple[list[Place], int]]:
        """Return each place on the table, and how many of the seat's own cards lie there."""
        side, quarters, layout = self.sight.sides[self.seat], self.quarters, self.stage.layout
        own = self.board.laid[self.seat]
        return [
            (quarters.load if self.sight.loading else [layout.sixth], len(side.load)),
            (quarters.meld[: len(side.meld)], len(side.meld)),
            (quarters.discards[: len(side.discards)], len(side.discards)),
            *(
                ([slot], sum(own >> card & 1 for card in pile))
                for pile, slot in zip(self.sight.piles, layout.slots, strict=False)
            ),
        ]

    def _folding(self) -> Scene:
        bare = self.moment.bare
        losses = [
            ring(*row, colour=svg.ALARM) + art.flag(row, f"\N{MINUS SIGN}{count}", svg.ALARM)
            for row, count in self._stakes()
            if count
        ]
        return replace(
            bare,
            marks=[*losses, *bare.marks, *self.stage.best_so_far(self.sight)],
            say=self._price[1],
            labels=self.labels,
            buttons={_("Play on"): None, _("Yes, fold"): Send("fold")},
            main=_("Play on"),
            cancel=(None,),
        )

    def _look(self, scene: Scene, say: str) -> Scene:
        back: Leads = dict.fromkeys(self.labels)
        buttons: Leads = {_("Back to the game"): None}
        return replace(
            scene, say=say, labels=self.labels, touches=back, buttons=buttons, cancel=(None,)
        )

    def _buried(self) -> Scene:
        fanned = self.stage.pieces(self.sight, fanned=True)
        say = _("The piles are spread out. Buried cards count for nothing, but are won too.")
        return self._look(replace(self.moment.bare, pieces=fanned, marks=[], sound="card"), say)

    def _counting(self) -> Scene:
        bare, count = self.moment.bare, cast(Count, self.sight.count)
        marks = [*bare.marks, card_count.panel(count, self.stage.layout.tally)]
        say = _("Who owns each card, as far as you have seen.")
        return self._look(replace(bare, marks=marks), say)
