"""Moves, beat by beat. A deal, a draw, a load or a meld is told once, at its last card.

A card that changes face on its way travels as a back and turns over where it lands.
"""

from tablier.core.drawing.scenes import Scene, replace
from tablier.core.language import _
from tablier.games.turnstile.drawing.position import DrawnPosition
from tablier.games.turnstile.drawing.stills import piece
from tablier.games.turnstile.drawing.visible import Visible
from tablier.games.turnstile.rules import cards
from tablier.games.turnstile.text import words
from tablier.games.turnstile.text.card_names import best_five, hand_name, shown, spread

INSTANT, GLIDE, READ, STUDY = 20, 240, 800, 2000  # milliseconds


def tell(before: DrawnPosition, after: DrawnPosition) -> list[Scene]:
    return _Story(before, after).tell()


class _Story:
    def __init__(self, before: DrawnPosition, after: DrawnPosition) -> None:
        self.before, self.after, self.stage = before, after, after.stage
        self.seat = before.board.player

    def tell(self) -> list[Scene]:
        verb, phase = self.after.move[0], self.before.board.phase
        if verb == "fold":
            return self._fold()
        if phase == cards.PLAY:
            return self._play()
        if phase == cards.FLIP:
            return self._flip()
        if (self.after.board.phase, self.after.board.player) == (phase, self.seat):
            return []
        if phase == cards.DEAL:
            return [replace(self.before.rest, ms=GLIDE), self._end(self._told, READ)]
        return self._draw() if phase == cards.DRAW else self._put_down(verb)

    @property
    def _told(self) -> str:
        return " ".join(self.after.known.told)

    def _end(self, say: str, ms: int) -> Scene:
        return replace(self.after.rest, say=say, ms=ms, sound="card")

    def _still(self, sight: Visible, ms: int = GLIDE) -> Scene:
        return replace(self.stage.still(sight), notes=self.before.bare.notes, ms=ms)

    def _put_down(self, verb: str) -> list[Scene]:
        say = _("{seat} melds two cards, face down.")
        if verb == "load":
            say = _("{seat} loads three cards into the turnstile.")
        return [self._end(say.format(seat=_(words.SEATS[self.seat])), 500)]

    def _draw(self) -> list[Scene]:
        start = self.before.known
        while start.previous and start.previous.board.phase == cards.DRAW:
            start = start.previous
        first, final = DrawnPosition(start), self.after.sight
        waiting, dealt, stacked = final, final, []
        for seat, (kept, side) in enumerate(zip(first.sight.sides, final.sides, strict=True)):
            waiting = waiting.changed(seat, hand=kept.hand)
            dealt = dealt.changed(
                seat, hand=tuple(c if c in kept.hand else None for c in side.hand)
            )
            top = piece(None, self.stage.on_stock(final, seat))
            stacked += [top] * (len(side.hand) - len(kept.hand))
        ready = self._still(waiting, INSTANT)
        return [
            *self._sweep(first, first.sight, first.takers if first.shows_down else []),
            replace(ready, pieces=[*ready.pieces, *stacked], say=words.heading(self.after.board)),
            replace(self._still(dealt, 360), sound="slide"),
            self._end("", 400),
        ]

    def _sweep(self, moment: DrawnPosition, table: Visible, takers: list[int]) -> list[Scene]:
        """Return the beat in which one seat takes a table's cards, if one does."""
        if len(takers) != 1:
            return []
        clear = replace(moment.sight, piles=()).changed(0, meld=()).changed(1, meld=())
        scene, stock = self._still(clear, 380), self.stage.on_stock(clear, takers[0])
        taken = [piece(card, stock) for card, _place in self.stage.staked(table)]
        return [replace(scene, pieces=[*scene.pieces, *taken], sound="capture")]

    def _flip(self) -> list[Scene]:
        sight, beats = self.before.sight, []
        if sight.loading:
            for seat, side in enumerate(sight.sides):
                sight = sight.changed(seat, load=(None,) * len(side.load))
            say = _("The six loaded cards are shuffled, and five are turned up.")
            gathered = self._still(replace(sight, loading=False), 400)
            beats = [replace(self._still(sight), say=say), replace(gathered, sound="slide")]
        rest, slot = self.after.rest, self.stage.layout.slots[len(sight.piles)]
        pieces = [*rest.pieces[:-1], piece(None, slot)]
        sliding = replace(rest, pieces=pieces, marks=self.before.rest.marks, ms=170)
        if self.after.board.filled < cards.SLOTS:
            return [*beats, sliding, self._end("", 150)]
        return [sliding, self._end(self.after.known.told[-1], READ)]

    def _fold(self) -> list[Scene]:
        before, after = self.before, self.after
        say = after.known.told[0]
        marks = [*before.bare.marks, after.folded()]
        return [
            replace(before.bare, marks=marks, say=say, ms=1300),
            *self._sweep(after, before.sight, after.takers),
            self._end(after.outcome(), READ),
        ]

    def _played(self) -> list[Visible]:
        """Return the table after each step of a cover, a swap or a discard."""
        (verb, moved), sight = self.after.move, self.before.sight
        side = sight.sides[self.seat]
        hand = list(side.hand)
        hand.remove(moved[0] if moved[0] in hand else None)
        spent = sight.changed(self.seat, hand=tuple(hand))
        if verb == "cover":
            piles = [(*p, moved[0] or 0) if p[-1] == moved[1] else p for p in sight.piles]
            return [replace(spent, piles=tuple(piles))]
        discards = (*side.discards, moved[-1])
        if verb == "discard":
            return [spent.changed(self.seat, discards=discards)]
        meld = tuple(moved[0] if card == moved[1] else card for card in side.meld)
        swapped = spent.changed(self.seat, meld=meld, discards=discards)
        if None not in side.meld:
            return [swapped]
        emptied = sight.changed(self.seat, meld=(None,), discards=discards)
        return [emptied, swapped.changed(self.seat, meld=side.meld)]

    def _play(self) -> list[Scene]:
        (verb, moved), steps = self.after.move, self._played()
        say, beats = self.after.known.told[0], [self._still(sight) for sight in steps[:-1]]
        if verb == "cover" and moved[0] not in self.before.sight.sides[self.seat].hand:
            scene, face = self._still(steps[-1]), piece(moved[0], self.stage.layout.sixth).kind
            back = piece(None, self.stage.layout.slots[0])
            pieces = [back._replace(x=p.x, y=p.y) if p.kind == face else p for p in scene.pieces]
            beats.append(replace(scene, pieces=pieces))
        best = self.stage.best_so_far(self.before.sight)
        beats = [replace(beat, marks=[*beat.marks, *best], say=say) for beat in beats]
        ms = 350 if self.before.known.legal else READ
        if not self.after.shows_down:
            return [*beats, self._end(say, ms)]
        landed = replace(self._still(steps[-1], READ), say=say, sound="card")
        return [*beats, landed, *self._showdown(steps[-1])]

    def _showdown(self, sight: Visible) -> list[Scene]:
        after, leader, beats = self.after, self.before.board.leader, []
        order = [leader, 1 - leader]
        for turn, seat in enumerate(order):
            sight = sight.changed(seat, meld=after.sight.sides[seat].meld)
            seven = shown(after.board, seat)
            say = _("{seat} has {hand}: {five}.").format(
                seat=_(words.SEATS[seat]), hand=hand_name(seven), five=spread(best_five(seven))
            )
            scene = self.stage.showdown(sight, order[: turn + 1], [seat])
            notes = self.before.bare.notes
            beats.append(replace(scene, notes=notes, say=say, ms=STUDY, sound="card"))
        # The deed and the two hands come first, and then who won.
        verdict = " ".join(after.known.told[1:4])
        return [*beats, replace(after.rest, say=verdict, ms=STUDY, sound="score", waits=True)]
