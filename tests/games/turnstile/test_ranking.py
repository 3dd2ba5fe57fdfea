from collections import Counter
from itertools import pairwise

import pytest

from tablier.games.turnstile.rules import ranking
from tablier.games.turnstile.rules.cards import CARD_NAMED
from tablier.games.turnstile.rules.census import Census
from tablier.games.turnstile.text.card_names import best_five, hand_name, spread


def held(names):
    return sum(1 << CARD_NAMED[name] for name in names.split())


def value(names):
    return ranking.value(held(names))


def by_category(counts):
    """Return the numbers of hands from high card up to straight flush."""
    totals = Counter()
    for worth, hands in counts.items():
        totals[ranking.category(worth)] += hands
    return [totals[category] for category in sorted(totals)]


@pytest.mark.slow
def test_all_seven_card_hands_have_the_known_frequencies():
    counts = Census(7).counts()
    assert by_category(counts) == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584),
    ]
    assert sum(counts.values()) == 133_784_560
    assert counts[value("as ks qs js ts")] == counts[max(counts)] == 4_324
    assert len(counts) == 4_824
    five = Census(5).counts()
    assert len(five) == 7_462
    assert counts.keys() < five.keys()


def test_all_five_card_hands_have_the_known_frequencies():
    counts = Census(5).counts()
    assert by_category(counts) == [
        1_302_540,
        1_098_240,
        123_552,
        54_912,
        10_200,
        5_108,
        3_744,
        624,
        40,
    ]
    assert sum(counts.values()) == 2_598_960
    assert len(counts) == 7_462


def test_a_census_refuses_more_than_seven_cards():
    with pytest.raises(ValueError, match="seven"):
        Census(8)


def test_the_worst_hand_of_a_category_beats_the_best_of_the_one_below():
    ladder = [
        *("7c 5d 4c 3c 2c", "ac kd qc jc 9c", "2c 2d 3c 4c 5c", "ac ad kc qc jc"),
        *("3c 3d 2c 2d 4c", "ac ad kc kd qc", "2c 2d 2h 3c 4c", "ac ad ah kc qc"),
        *("ac 2d 3c 4c 5c", "ac kd qc jc tc", "7c 5c 4c 3c 2c", "ac kc qc jc 9c"),
        *("2c 2d 2h 3c 3d", "ac ad ah kc kd", "2c 2d 2h 2s 3c", "ac ad ah as kc"),
        *("ac 2c 3c 4c 5c", "ac kc qc jc tc"),
    ]
    assert all(value(lower) < value(higher) for lower, higher in pairwise(ladder))


def test_suits_never_break_a_tie():
    assert value("as ks 9s 5s 2s") == value("ad kd 9d 5d 2d")


def test_a_sixth_card_never_breaks_a_tie():
    assert value("as ad kc qh js 9d 8c") == value("as ad kc qh js 3d 2c")


def test_a_full_house_goes_by_its_three():
    assert value("3c 3d 3h 2c 2d") > value("2c 2d 2h ac ad")


@pytest.mark.parametrize(
    ("cards", "name", "five"),
    [
        ("2c 4d 6h 8s tc qd ah", "ace high", "A♥ Q♦ 10♣ 8♠ 6♥"),
        ("6c 6d 2h 8s tc qd ah", "a pair of sixes", "6♦ 6♣ A♥ Q♦ 10♣"),
        ("6c 6d 2h 2s tc td ah", "two pair, tens and sixes", "10♦ 10♣ 6♦ 6♣ A♥"),
        ("2c 2d 2h 8s tc qd ah", "three twos", "2♥ 2♦ 2♣ A♥ Q♦"),
        ("2c 3d 4h 5s tc qd ah", "a straight, five high", "5♠ 4♥ 3♦ 2♣ A♥"),
        ("2c 3c 4c 5c tc qc 6h", "a flush, queen high", "Q♣ 10♣ 5♣ 4♣ 3♣"),
        ("2c 2d 2h ks kc qd qh", "a full house, twos over kings", "2♥ 2♦ 2♣ K♠ K♣"),
        ("9c 9d 9h 9s 3c 3d jh", "four nines", "9♠ 9♥ 9♦ 9♣ J♥"),
        ("5h 6h 7h 8h 9h tc ah", "a straight flush, nine high", "9♥ 8♥ 7♥ 6♥ 5♥"),
    ],
)
def test_a_hand_is_named_and_its_best_five_laid_out(cards, name, five):
    assert (hand_name(held(cards)), spread(best_five(held(cards)))) == (name, five)


def test_fewer_than_five_cards_have_a_name_too():
    assert [hand_name(held(cards)) for cards in ("2c", "jc jd")] == ["two high", "a pair of jacks"]
