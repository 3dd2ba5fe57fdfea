"""Frames: all that one browser needs to show a match, given what it has been sent before."""

import zlib
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec

from tablier.app.model import proposals
from tablier.app.model.match import Match, shared_length
from tablier.app.refusals import Refused
from tablier.app.storage.rows import Scores
from tablier.app.views import packing, proposal_words, status
from tablier.app.views.painters import painter_at
from tablier.app.views.replicas import Replica
from tablier.core.drawing.known import Screen
from tablier.core.drawing.painter import Painter
from tablier.core.drawing.pictures import first_scene, reachable
from tablier.core.drawing.scenes import Draft, Scene
from tablier.core.errors import IllegalMove, TablierError
from tablier.core.language import _
from tablier.core.options import Value
from tablier.core.players import CHANCE, OVER

LONGEST_STORY = 64  # moves; of more, only the last are shown
FEW_SCENES = 24


class ScreenMessage(msgspec.Struct, tag="look"):
    """What a browser says of its screen."""

    keys: Annotated[list[str], msgspec.Meta(max_length=16)] = []
    waiting: Annotated[list[str], msgspec.Meta(max_length=16)] = []  # keys behind the curtain
    deflate: bool = False  # whether frames are to come compressed, as binary messages
    board_first: bool = False  # whether a frame may leave its half-made choices for later
    stories: bool = True  # or else only the beats that wait for the player
    shared: bool = False  # whether others use the screen too, whose keys are held back
    lifted: Annotated[int, msgspec.Meta(ge=0)] | None = None  # the ply when the curtain was
    tall: bool = False
    settings: dict[str, str] = {}
    since: Annotated[int, msgspec.Meta(ge=0)] | None = None  # the ply that it last saw
    serial: int = 0  # comes back with each frame, so that frames for an earlier look are known


class Framer:
    """Makes the frames for one screen, which holds some seats or none. Between them it is small."""

    def __init__(
        self,
        seats: Sequence[int],
        look: ScreenMessage,
        *,
        held: Sequence[int] = (),
        all_seeing: bool = False,
        acts: bool = True,
    ) -> None:
        """`held` is every seat at the screen, those behind the curtain too."""
        self._seats, self.look, self._all_seeing, self._acts = seats, look, all_seeing, acts
        self._held, self._facing = held, seats[0] if seats else 0
        self._you = seats[0] if len(seats) == 1 and not look.shared else None
        self._sent: tuple[str, ...] | None = None  # the moves
        self._people: object = None  # what the log that was sent says of them
        self._table: int | None = None  # a checksum
        self._few = False  # whether its last turn had so few scenes that one message is cheaper
        self.owes_choices = False  # whether the last frame left some out
        self.on_turn = False  # whether moves could be made from it

    def frame(self, match: Match, before: Scores | None = None, kept: int = 0) -> packing.Json:
        """`kept` counts the moves that the screen has in its log from another framer."""
        kept = kept if self._sent is None else shared_length(self._sent, match.moves)
        start = self._last_seen(match) if self._sent is None else kept
        covered, people = self._cover(match), (match.setup.seats, match.accord.handovers)
        if covered or self._people not in (None, people) or match.ply - kept > status.LONGEST_LOG:
            kept = 0
        with match.naming():
            painter = self._paint(match, match.ply, match.player)
            whole = not self.look.board_first or (self._few and painter.known.legal)
            scenes: dict[Draft, Scene]
            scenes = self._reachable(painter) if whole else {None: first_scene(painter)}
            packer, seat = packing.Packer(scenes), painter.screen.seat
            plies = range(max(start, match.ply - LONGEST_STORY), match.ply)
            drawn = {
                "coach": self._coach(match, range(plies.start + 1, match.ply)),
                "story": [beat for ply in plies for beat in packer.story(self._story(match, ply))],
                **packer.finish(),
            }
        table = painter.table()  # without names, as a game remembers its tables
        checksum = packing.checksum(table)
        frame = {
            "type": "frame",
            "serial": self.look.serial,
            "match": status.status(match, seat),
            "headline": status.headline(match, self._you),
            "result": status.result(match),
            "series": status.series_scores(match, before or {}),
            "takebacks": self._takebacks(match),
            "covered": covered,
            "kept": kept,
            "seen": start,
            "log": status.log(match, seat, kept, self._all_seeing),
            "table": packing.table(painter, table) if checksum != self._table else None,
            **drawn,
        }
        self._sent, self._people, self._table = match.moves, people, checksum
        self.owes_choices, self.on_turn = bool(drawn["partial"]), bool(painter.known.legal)
        return frame

    def choices(self, match: Match) -> packing.Json:
        """Return every scene of the last frame's turn."""
        with match.naming():
            scenes = self._reachable(self._paint(match, match.ply, match.player))
        self.owes_choices = False
        return {"type": "choices", "serial": self.look.serial, **packing.Packer(scenes).finish()}

    def _reachable(self, painter: Painter[Any]) -> dict[Draft, Scene]:
        scenes = reachable(painter)
        self._few = len(scenes) <= FEW_SCENES
        return scenes

    def _cover(self, match: Match) -> packing.Json | None:
        """On a shared screen, a hand shows only until the turn for which it was asked for ends.

        From then on the screen is a spectator's, so all may watch a showdown. Return where that
        turn ended, and whether chance came next.
        """
        if not (self.look.shared and self._seats):
            return None
        lifted = match.ply if self.look.lifted is None else min(self.look.lifted, match.ply)
        players = [*(board.player for board in match.boards[lifted:-1]), match.player]
        for ply, player in enumerate(players, lifted):
            if player != self._seats[0]:
                self._seats = ()
                return {"ply": ply, "chance": player == CHANCE}
        return None

    def _takebacks(self, match: Match) -> list[packing.Json]:
        """Return the seats here that could ask for a take-back, and what each would undo."""
        found = []
        for seat in (seat for seat in self._held if seat in match.sitting):
            with suppress(Refused):
                ply = proposals.take_back_to(match, [seat])
                undoes = proposal_words.undone(match, ply) if len(self._held) > 1 else ""
                found.append({"seat": seat, "undoes": undoes})
        return found

    def refusal(self, match: Match, draft_name: str, spot: str) -> IllegalMove | None:
        """Return why a touch leads nowhere, if the game can say."""
        with match.naming():
            painter = self._paint(match, match.ply, match.player)
            drafts = {packing.draft_name(draft): draft for draft in reachable(painter)}
        if not (painter.known.legal and draft_name in drafts and spot in painter.table().spots):
            return None
        if token := painter.attempt(drafts[draft_name], spot):
            try:
                match.state.action(token)
            except IllegalMove as error:
                return error
        return None

    def _coach(self, match: Match, plies: range) -> packing.Json:
        """Return who wants the coach, and the rules that have just arisen."""
        tutor, tips = match.game.tutor(), dict[str, str]()
        if match.coached and self._seats:
            # What arose on the way to an ending may speak of another.
            for ply in [*(plies if match.player != OVER else ()), match.ply]:
                known = self._paint(match, ply, match.player).known
                tips |= {code: _(tutor.rules[code]) for code in tutor.arising(known)}
        return {"on": match.coached, "agreed": sorted(match.accord.coach), "tips": tips}

    def _last_seen(self, match: Match) -> int:
        """Return where a first frame's story starts: at the opening, for seats yet to move."""
        if self.look.since is not None:
            return min(self.look.since, match.ply)
        moved = any(board.player in self._seats for board in match.boards[:-1])
        return match.ply if moved or not self._seats or match.player == OVER else 0

    def _paint(self, match: Match, ply: int, mover: int) -> Painter[Any]:
        """Return the painter at a ply, looking as `mover` if this screen holds that seat."""
        seat = mover if mover in self._seats else next(iter(self._seats), None)
        return painter_at(match, ply, self._screen(match, seat))

    def _screen(self, match: Match, seat: int | None) -> Screen:
        kind, facing = match.game.painter(), self._facing
        settings: dict[str, Value] = dict(match.setup.settings)
        for option in kind.screen_settings:
            with suppress(KeyError, TablierError):  # a browser may remember one that is gone
                settings[option.name] = option.read(self.look.settings[option.name])
        acts = (
            self._acts
            and seat is not None
            and not match.conceded
            and seat not in match.accord.stand_ins
        )
        return Screen(seat, facing, acts, self._all_seeing, self.look.tall, settings)

    def _story(self, match: Match, ply: int) -> list[Scene]:
        mover = match.boards[ply].player
        after, all_of_it = self._paint(match, ply + 1, mover), self.look.stories
        beats = after.story(self._paint(match, ply, mover)) if all_of_it or after.may_wait() else []
        return [beat for beat in beats if all_of_it or beat.waits]


def packed(framer: Framer, replica: Replica, before: Scores) -> tuple[Framer, packing.Json]:
    """For `Host.draw`: return the framer as it now is, and the contents of a socket's message."""
    return framer, _contents(framer.frame(replica.match(), before), framer.look)


def packed_choices(framer: Framer, replica: Replica) -> tuple[Framer, packing.Json]:
    """Do the same for the message that completes the last frame."""
    return framer, _contents(framer.choices(replica.match()), framer.look)


def _contents(message: packing.Json, look: ScreenMessage) -> packing.Json:
    data = msgspec.json.encode(message)
    return {"bytes": zlib.compress(data, 1)} if look.deflate else {"text": data.decode()}


def refusal_of(framer: Framer, replica: Replica, draft_name: str, spot: str) -> str | None:
    """For `Host.draw`: return why a touch leads nowhere."""
    why = framer.refusal(replica.match(), draft_name, spot)
    return why.message if why else None
