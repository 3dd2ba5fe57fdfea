"""Counts a game once, however often it was sent, and keeps all that its copies say of it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from tablier.lab.playtest.people.games import PlayedGame, RulesPlayed, played
from tablier.lab.playtest.people.sources import LeftOut, Sent
from tablier.lab.playtest.play.variants import PlayedVariant
from tablier.records.playtesting import Opinion


@dataclass
class Sifted:
    games: list[PlayedGame] = field(default_factory=list)  # finished, with a person in each
    left_out: list[LeftOut] = field(default_factory=list)


def sifted(found: Iterable[Sent | LeftOut], variants: Sequence[PlayedVariant]) -> Sifted:
    kept, given = Sifted(), [each.game for each in variants]
    starts = {"", *(each.start.position for each in variants)}
    alike: defaultdict[object, list[int]] = defaultdict(list)  # places in `kept.games`
    unfinished = []
    for each in found:
        game = played(each, given) if isinstance(each, Sent) else each
        if isinstance(game, LeftOut):
            kept.left_out.append(game)
        elif game.scores is None:
            unfinished.append(game)
        elif not game.people:
            kept.left_out.append(LeftOut(game.place, "bots-only"))
        elif game.rules.position not in starts:
            kept.left_out.append(LeftOut(game.place, "position"))
        else:
            # With no rules to replay them, moves cannot be told from the chat below them.
            line = game.moves if game.record or not game.match else game.match
            _add(kept, game, alike[game.rules, line, game.scores])
    kept.left_out += _unfinished(unfinished, kept.games)
    return kept


def _add(kept: Sifted, game: PlayedGame, alike: list[int]) -> None:
    at = next((at for at in alike if _one_match(kept.games[at], game)), None)
    if at is None:
        alike.append(len(kept.games))
        kept.games.append(game)
        return
    first = kept.games[at]
    opinions = _merged(first.opinions, game.opinions)
    tags, length = {**game.tags, **first.tags}, first.length or game.length
    kept.games[at] = replace(first, tags=tags, length=length, opinions=opinions)
    kept.left_out.append(LeftOut(game.place, "copy", f"It is the game at {first.place}."))


def _unfinished(games: Iterable[PlayedGame], finished: Iterable[PlayedGame]) -> list[LeftOut]:
    under: defaultdict[RulesPlayed, list[PlayedGame]] = defaultdict(list)
    for each in finished:
        under[replace(each.rules, seats=0)].append(each)
    found = []
    for game in games:
        # With an id, it is the same match even if moves have been taken back since.
        longer = (
            each
            for each in under[replace(game.rules, seats=0)]
            if (game.match and each.match) or each.moves[: len(game.moves)] == game.moves
        )
        if whole := next((each for each in longer if _one_match(each, game)), None):
            found.append(LeftOut(game.place, "copy", f"It is part of the game at {whole.place}."))
        else:
            found.append(LeftOut(game.place, "unfinished"))
    return found


def _one_match(one: PlayedGame, other: PlayedGame) -> bool:
    """Ids tell. Without them, games are the same unless their days or their players differ."""
    if one.match and other.match:
        return one.match == other.match
    telling = {"date", *(f"seat{seat}" for seat in range(one.rules.seats))}
    shared = telling & one.tags.keys() & other.tags.keys()
    return all(one.tags[name].casefold() == other.tags[name].casefold() for name in shared)


def _merged(earlier: Iterable[Opinion], later: Iterable[Opinion]) -> tuple[Opinion, ...]:
    """Each seat has one say. Its later rating stands, and none of its words are lost."""
    by_seat = {each.seat: each for each in earlier}
    for new in later:
        old = by_seat.get(new.seat, new)
        remark = old.remark if new.remark in old.remark else f"{old.remark} / {new.remark}"
        remark = new.remark if old.remark in new.remark else remark
        by_seat[new.seat] = Opinion(new.seat, new.rating or old.rating, remark)
    return (*by_seat.values(),)
