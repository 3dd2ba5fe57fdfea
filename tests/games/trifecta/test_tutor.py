"""What Trifecta's coach says, on positions counted by hand."""

import pytest

import tablier
from tablier.coach.exercises.lessons import lesson
from tablier.core.tutor import Mood
from tablier.games.trifecta.rules import geometry
from tablier.games.trifecta.teaching import plans

from support.tutoring import arising, threats, turn_of

GAME = tablier.load("trifecta")
TUTOR = GAME.tutor()


def position(armies, rest="- 0 0", game=GAME):
    return game.parse(f"{armies} f6.g6.g8 {rest} -")


def test_a_capture_from_the_third_seat_costs_only_its_owner():
    capture = turn_of(position("b2=st d4=st e6=sw,i2=st", "- 1 0"), "d4-d5")
    assert [TUTOR.worth(capture, victim) for victim in (0, 2, None)] == [0, 1, 1]
    assert TUTOR.tell(capture, Mood.THEN)[:2] == (
        "Azure then captures Dorian's Mage Fowl on e6.",
        ("e6",),
    )
    assert threats(position("b2=st d4=st e6=sw,i2=st")) == []
    assert threats(position("e6=sw d4=st -")) == ["Azure threatens to win."]
    assert threats(position("b2=st,e6=sw d4=st i2=st")) == [
        "Azure threatens to capture Ember's Mage Fowl on e6."
    ]


def test_a_threat_to_the_third_keep_or_to_the_unbound_gigas_is_everyones():
    assert (
        threats(position("b2=st i3=si i2=sw"))[0]
        == "Azure threatens to take Dorian's keep, and win."
    )
    assert threats(position("b2=st e5=st,f5=si,f9=sw i2=st")) == [
        "Azure threatens to take command of the Mage Gigas."
    ]


def test_a_faction_that_is_out_threatens_nothing():
    assert TUTOR.handed(position("b2=st - i2=st").board(), 1) is None


@pytest.mark.parametrize(
    ("armies", "move", "said"),
    [
        ("e3=si", "e3-e5", "It raises your pressure on the Mage Gigas to 2, against 5 armor."),
        ("b1=st", "b1-b2", "It puts a guard on your gate."),
        ("c3=st", "c3-d4", "It brings the Mage Fowl on c3 nearer to the Mage Gigas."),
        ("g11=st", "g11-h12", "It brings the Mage Fowl on g11 nearer to Azure's gate."),
    ],
)
def test_a_quiet_move_is_praised_for_what_it_does(armies, move, said):
    assert TUTOR.merit(turn_of(position(f"{armies} i16=st i2=st"), move)).text == said


@pytest.mark.parametrize(
    ("armies", "played", "best", "said"),
    [
        ("e5=st,f5=si,f9=sw i16=st", "f9-f10", "f9-f7", "chance to command the Mage Gigas"),
        ("d4=st e6=sw,i16=st", "d4-d3", "d4-d5", "misses a capture"),
        ("b2=st,d4=st i16=st", "b2-b1", "d4-d5", "gate without a guard"),
        ("e3=si i16=st", "e3-e1", "e3-e5", "at 0, where the better move has 2"),
        ("c3=st i16=st", "c3-c2", "c3-d4", "farther from the Mage Gigas"),
        ("c3=st i16=st", "c3=sight", "c3-d4", "change of aspect"),
        ("i15=si i16=sw", "i15-i13", "i15-i17", "misses a win"),
    ],
)
def test_a_move_is_blamed_for_what_the_better_one_does(armies, played, best, said):
    state = position(f"{armies} i2=st")
    assert said in TUTOR.fault(state.board(), state.action(played), state.action(best)).text


def test_distances_are_those_of_a_walk_along_the_links():
    start = geometry.NAMES.index("e6")
    walked, queue = {start: 0}, [start]
    for tile in queue:
        for centre in geometry.links(geometry.CENTRES[tile]):
            if (other := geometry.TILE_AT.get(centre)) is not None and other not in walked:
                walked[other] = walked[tile] + 1
                queue.append(other)
    assert walked == {tile: plans.links_between(start, tile) for tile in range(225)}


def test_every_rule_arises_and_few_at_the_start():
    assert arising(GAME.start()) == {"keep", "pressure"}
    seen = set()
    for step in lesson("trifecta").steps.values():
        seen |= arising(step.start, step.before) | arising(
            step.start, step.before + step.solution()
        )
    seen |= arising(GAME.start(), ["b2=sight"])
    seen |= arising(position("d5=sw e6=sw e7=sw"))
    strict = tablier.load("trifecta", storm="arrival", surround=2)
    seen |= arising(position("i13=st - i2=st", "- 0 75"))
    seen |= arising(position("i13=st g11=st i2=st", game=strict))
    seen |= arising(position("b1=st* b2=sw,c2=sw i2=st"))
    assert seen == set(TUTOR.rules)
