"""An earlier move of a match, as one seat or a spectator saw it."""

from dataclasses import replace

from tablier.app.model.agreements import Agreements
from tablier.app.views.frames import Framer, ScreenMessage
from tablier.app.views.packing import Json
from tablier.app.views.replicas import Replica

DRAWN = ("story", "scenes", "labels", "notes", "pieces", "marks")


def pictures(replica: Replica, seat: int | None, ply: int, look: ScreenMessage) -> Json:
    """For `Host.draw`: return the story of the moves from `look.since` to `ply`, and its end."""
    match = replace(replica.match().back_to(ply), resigned=None, accord=Agreements())
    frame = Framer([] if seat is None else [seat], look, acts=False).frame(match, kept=ply)
    return {name: frame[name] for name in DRAWN}
