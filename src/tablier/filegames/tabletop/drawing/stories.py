"""What moved between two pictures. It is worked out from those alone, so it tells no secret."""

from collections.abc import Iterator, Sequence
from itertools import cycle, product

from tablier.core.drawing.scenes import Piece
from tablier.filegames.tabletop.drawing.stills import Loose, Still
from tablier.filegames.tabletop.model.parts import HIDDEN, BoardShape

LONGEST_SOWING = 60
MOST_FLIGHTS = 24


def sowing(
    shape: BoardShape, before: Sequence[int], after: Sequence[int], pit: int
) -> list[list[int]]:
    """Return the counts after each seed is dropped, if a plain sowing explains the move.

    It may go either way, and may pass over its own pit. Only a capture may differ from it: that
    leaves a pit empty, and a store fuller.
    """
    if pit not in shape.ring or not 0 < before[pit] <= LONGEST_SOWING:
        return []
    stores = {at for at, cell in enumerate(shape.cells) if not cell.name}
    rivals = {at for at in stores if shape.cells[at].seat != shape.cells[pit].seat}
    found = []
    for way, passed in product((1, -1), (rivals, stores, {pit, *stores}, {pit, *rivals}, set())):
        ring = shape.ring[::way]
        ring = ring[ring.index(pit) + 1 :] + ring[: ring.index(pit) + 1]
        counts, steps = list(before), []
        for _seed, at in zip(range(before[pit]), cycle(at for at in ring if at not in passed)):
            counts[pit] -= 1
            counts[at] += 1
            steps.append(counts[:])
        wrong = [at for at, count in enumerate(counts) if count != after[at]]
        if all(after[at] > counts[at] if at in stores else not after[at] for at in wrong):
            found.append((len({*wrong} - stores), steps))
    return min(found, key=lambda each: each[0])[1] if found else []


def flights(before: Still, after: Still) -> tuple[list[Piece], list[Piece]] | None:
    """Return two pictures between which cards and chips cross from zone to zone.

    Face-up cards need none: they glide by their kind.
    """
    start, end, count = before.pieces[:], after.pieces[:], 0
    for sort in dict.fromkeys(sort for sort, _zone in after.loose):
        gone, come = list(_missing(before, after, sort)), list(_missing(after, before, sort))
        for zone, one in gone[:]:  # seen at both ends
            if twin := next((e for e in come if e[1].face == one.face != HIDDEN), None):
                gone.remove((zone, one))
                come.remove(twin)
        for zone, one in gone:
            twin = next((e for e in come if e[0] != zone and HIDDEN in (one.face, e[1].face)), None)
            if twin and count < MOST_FLIGHTS:
                come.remove(twin)
                count += 1
                for pieces, each in ((start, one), (end, twin[1])):
                    flying = each.piece._replace(kind=f"flying {count}")
                    if each.drawn and each.piece in pieces:
                        pieces[pieces.index(each.piece)] = flying
                    else:  # from under the top of a pile, or to there
                        pieces.insert(0, flying)
    return (start, end) if count else None


def _missing(one: Still, other: Still, sort: str) -> Iterator[tuple[str, Loose]]:
    """Yield what a zone holds in one picture and not in the other, the uppermost first."""
    for key, things in one.loose.items():
        if key[0] != sort or key not in other.loose:
            continue
        faces, extra = [each.face for each in other.loose[key]], []
        for each in things:
            if each.face in faces:
                faces.remove(each.face)
            else:
                extra.append(each)
        # What has only turned over, or been covered, has not left.
        surplus = len(things) - len(other.loose[key])
        if HIDDEN in faces or any(each.face == HIDDEN for each in extra):
            extra = extra[len(extra) - max(surplus, 0) :]
        yield from ((key[1], each) for each in reversed(extra))
