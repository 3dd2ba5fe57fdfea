"""What Texas Turnstile's tutor claims, and that it never reads what the seat cannot see."""

import pytest
from games.turnstile.deals import LOADS, TO_LAST_TURN, TO_PLAY, arranged, worked, worked_with

import tablier
from tablier.coach.advice import hints, reasons, turns
from tablier.coach.advice.analyst import Analyst
from tablier.coach.advice.moments import Moment
from tablier.coach.advice.verdicts import judge
from tablier.core import bits
from tablier.core.drawing.known import Known, Screen
from tablier.games.turnstile.rules.cards import FOLD
from tablier.games.turnstile.teaching import outs

from support.playing import played, random_game
from support.tutoring import arisen, fault, merit

OPTIONS = [{"rounds": 6}, {"rounds": 6, "flip": "before-meld", "discards": "up"}]


def threats(state):
    return state.game.tutor().threats(state.board(), state.player)


def test_a_load_is_praised_for_the_meld_that_it_keeps():
    assert merit(worked(), "load:4h load:7h load:9h").text == (
        "It keeps J♥ K♥ for your meld, and if your load comes up you have a flush, king high."
    )


def test_a_pair_in_the_meld_cannot_be_broken():
    text = merit(worked(LOADS), "meld:kc meld:kh").text
    assert text == "K♣ K♥ make a pair of kings, which no cover can break."


def test_a_cover_is_praised_for_the_hand_that_it_makes():
    remark = merit(worked(TO_LAST_TURN), "cover:8d:as")
    assert remark.text.startswith("It gives you two pair, tens and eights instead of a pair of")
    assert remark.spots == ("slot3",)


def test_a_cover_is_praised_for_the_flush_that_it_rules_out():
    text = merit(worked(f"{TO_PLAY} discard:2c"), "cover:as:9h").text
    assert text.startswith("It leaves no three cards of a suit on the board")


def test_a_cover_that_gains_nothing_yet_names_the_card_that_it_keeps():
    state = played(
        arranged("2c 7d 9s kh 4c 3d kd 5h", "jh qs 6d 8c 8d tc ts as"),
        "load:2c load:7d load:9s load:jh load:qs load:6d meld:kh meld:4c meld:8c meld:8d"
        " flip:2c flip:7d flip:9s flip:jh flip:qs",
    )
    text = merit(state, "cover:3d:2c").text
    assert text == "It keeps K♦ in hand, which could give you a pair of kings next turn."


def test_a_meld_gets_no_credit_for_a_pair_in_the_load():
    state = worked("load:kc load:kh load:2c load:8c load:3d load:5s")
    assert merit(state, "meld:4h meld:9h") is None


@pytest.mark.parametrize(("moves", "cost"), [(LOADS, 3), (TO_PLAY, 5), (TO_LAST_TURN, 7)])
def test_a_fold_is_priced(moves, cost):
    assert merit(worked(moves), "fold").text.startswith(f"Folding now costs {cost} cards")


def test_a_fault_names_the_hand_that_is_given_up():
    assert fault(worked(TO_PLAY), "cover:2c:9h", "discard:2c").text == (
        "You had a flush, king high, and it leaves you only king high."
    )
    assert fault(worked(), "load:2c", "load:4h").text == (
        "The best that you can then set up is a pair of kings, instead of a flush, king high."
    )


def test_the_melds_that_beat_a_king_high_flush_are_those_with_the_ace_and_another_heart():
    # South cannot place 42 cards: 861 melds. Eight are hearts, the ace among them. No two make a
    # straight flush on 4♥ 7♥ 9♥, and the board has no pair.
    better, cover = threats(worked(TO_PLAY))
    assert better.text.startswith("With 2♥ A♥, North would beat you with a flush, ace high.")
    assert better.text.endswith(": 7 of 861.")
    assert cover.text.startswith("North might cover")
    assert cover.spots[0] in ("slot0", "slot2", "slot3")


@pytest.mark.parametrize(("owned", "warned"), [(15, True), (16, False)])
def test_a_showdown_that_would_lose_the_game_is_a_threat(owned, warned):
    assert bool(threats(worked_with(owned, LOADS))) == warned


def test_a_hint_gives_a_whole_load_or_meld(monkeypatch):
    monkeypatch.setattr(hints, "SECONDS", 0.005)
    for state, verbs in (worked(), ["load"] * 3), (worked(LOADS), ["meld"] * 2):
        moves = hints.hint(Moment.after(state.game, [state.board()], [])).moves
        assert [move.split(":")[0] for move in moves] == verbs


def choices(options, seed):
    game = tablier.load("turnstile", **options)
    states, _moves = random_game(game, seed)
    return [state.board() for state in states if state.player >= 0]


@pytest.mark.parametrize("options", OPTIONS)
def test_the_rivals_true_meld_is_among_the_possible(options):
    boards = [board for board in choices(options, 1) if bits.count(board.melds[1]) == 2]
    assert boards
    assert all(board.melds[1] in outs.rival_melds(board, 0) for board in boards)


def all_said(tutor, board):
    actions = board.actions()
    yield tutor.threats(board, board.player)
    for action in [*actions[::4], actions[-1]]:
        yield tutor.name(board, action), tutor.nudge(board, action), tutor.together(board, action)
        yield tutor.merit(turns.split(board, [action])[0])
        yield tutor.fault(board, action, actions[1])


@pytest.mark.parametrize("options", OPTIONS)
def test_the_tutor_says_the_same_in_every_world_that_fits_the_view(options):
    tutor, differing = tablier.load("turnstile", **options).tutor(), 0
    for seed, board in enumerate([*choices(options, 1), *choices(options, 2)][::2]):
        view = tutor.game.write_view(board, board.player)
        twin = tutor.game.sample(view, board.player, seed=seed).board()
        differing += twin.hands != board.hands
        assert list(all_said(tutor, twin)) == list(all_said(tutor, board))
    assert differing > 20


def coached(start, moves):
    """Yield all that the coach tells South, at each point of a game."""
    game, boards = start.game, [start.board()]
    for ply, move in enumerate(moves):
        yield list(game.tutor().arising(Known(game, boards, moves, ply, Screen(0, acts=True))))
        state = tablier.State(game, boards[-1])
        if state.player == 0:
            moment = Moment.after(game, boards, moves[:ply])
            yield hints.hint(moment), reasons.threats(moment)
            for action in {state.action(move), FOLD} & set(moment.board.actions()):
                verdict = judge(Analyst(0.005), moment, action)
                yield verdict.best, verdict.played
                yield verdict.grade and (verdict.fault(), verdict.remedy())
        boards.append(state.play(move).board())


def test_twin_deals_get_the_same_hints_threats_verdicts_and_tips(monkeypatch):
    monkeypatch.setattr(hints, "SECONDS", 0.005)
    south, moves = "2c 4h 7h 9h jh qs kc kh", TO_LAST_TURN
    one = arranged(south, "3d 5s 8c 8d tc ts qd as")
    other = arranged(south, "3d 6h 8c 2d ah th qd as")
    twin_moves = moves.replace("5s", "6h").replace("meld:tc meld:ts", "meld:th meld:ah")
    assert list(coached(one, moves.split())) == list(coached(other, twin_moves.split()))


def test_every_rule_arises_in_some_game():
    game = tablier.load("turnstile", rounds=6)
    assert {rule for seed in range(6) for rule in arisen(game, seed)} == set(game.tutor().rules)
