"""`master` keeps to Tricala's proof, sets traps when lost, and varies with its seed."""

import json
from functools import reduce

import pytest

import tablier
from tablier.bots import learned, levels, mastery
from tablier.games.tricala.bot import placing
from tablier.games.tricala.rules.geometry import NAMES, SYMMETRIES
from tablier.search.choosing.deepening import _cut_short
from tablier.search.parts.peek import symmetric_key
from tablier.search.parts.scores import WIN

TRICALA = tablier.load("tricala")
PROOF = json.loads(placing.FILE.read_text())


def after(game, line):
    return reduce(tablier.State.play, line, game.start())


def against_silvers(line, seed=1):
    """Return where `master` comes to as Red, if Silver places as it did in this line."""
    state, bot = TRICALA.start(), tablier.bot("master:nodes=10", seed=seed)
    for token in line:
        state = state.play(token if state.player else bot.choose(state))
    return state


def test_red_places_as_the_proof_does_in_every_mirror_image():
    for text in [*PROOF["detours"], *PROOF["hardest"]]:
        for images in SYMMETRIES:
            line = [NAMES[images[NAMES.index(name)]] for name in text.split()[:15]]
            reached, proved = against_silvers(line), after(TRICALA, line)
            assert symmetric_key(reached.board()) == symmetric_key(proved.board())


def test_red_avoids_the_placing_that_its_plan_cannot_beat():
    line = "c2 c2 e2 b1 b2 d2 e2 e4 e4 d3 e1 e3 d2 d3 e3 e5 f2 f5".split()  # noqa: SIM905
    assert against_silvers(line) != after(TRICALA, line)


@pytest.mark.parametrize("options", [{"handicap": 2}, {"swap": "on"}, {"stones": 6}])
def test_the_proof_is_not_trusted_under_other_rules(options):
    assert tablier.load("tricala", **options).strategy().book is None


@pytest.mark.thorough
@pytest.mark.parametrize("text", PROOF["hardest"][:4])
def test_red_wins_from_the_hardest_placings(text):
    state = against_silvers(text.split())
    bots = [tablier.bot(f"master:nodes={nodes}", seed=1) for nodes in (3_000_000, 100_000)]
    while state.winners is None:
        state = state.play(bots[state.player].choose(state))
    assert state.winners == (0,)


@pytest.mark.thorough
@pytest.mark.parametrize("text", PROOF["hardest"][:5])
def test_the_default_master_proves_the_hardest_placings_however_short_its_second(text, monkeypatch):
    monkeypatch.setattr(levels, "MASTER_SECONDS", 0.001)
    bot = tablier.bot("master")
    bot.prepare(TRICALA, lambda share: None)
    ranking = bot.rank(TRICALA, after(TRICALA, text.split()).board(), playing=True)
    assert max(ranking.odds.values()) > mastery.DECIDED


def test_the_book_ends_at_reds_first_sowing_alone():
    line = PROOF["hardest"][0].split()
    sowing = after(TRICALA, line)
    others = after(TRICALA, line[:12]), sowing.play(sowing.legal_moves()[0])
    assert placing.has_just_ended(sowing.board())
    assert not any(placing.has_just_ended(each.board()) for each in others)


def test_a_line_that_beat_master_seldom_does_again():
    line, wins = "pb1 pb2 pb3 be2 pc1 bd2 ba2 pe1 pd1 pa1", 0
    for seed in range(8):
        state, bot = tablier.load("ticgotac").start(), tablier.bot("master:nodes=5000", seed=seed)
        for token in line.split():
            if token not in state.legal_moves():
                break
            state = state.play(token)
            if state.winners is None:
                state = state.play(bot.choose(state))
        wins += state.winners == (0,)
    assert wins <= 2


def test_a_search_that_ends_as_its_favourite_is_refuted_plays_another():
    assert next(iter(_cut_short({1: 90, 2: 40, 3: 10}, {1: 5 - WIN}, 5 - WIN, False))) == 2


def test_on_a_large_board_the_second_kind_is_tried_only_where_its_line_is_near():
    game = tablier.load("ticgotac", size=9)
    start = game.start()
    line = after(game, "ba1 pa9 bb1 pb9 bc1 pc8 bd1 pe9 be1 pg8".split())  # noqa: SIM905

    def tried(state, playing):
        strategy = learned.shipped(game, playing)
        return {*map(state.move, strategy.evaluation(strategy.weights()).worthwhile(state.board()))}

    assert tried(start, False) == set(start.legal_moves())
    assert tried(start, True) == {move for move in start.legal_moves() if move[0] == "p"}
    assert {move for move in tried(line, True) if move[0] == "b"} == {"bf1", "bg1", "bh1", "bi1"}


@pytest.mark.parametrize(("budget", "tried"), [("seconds=0.003", False), ("nodes=300", True)])
def test_red_keeps_the_briefest_time_for_its_search(budget, tried, monkeypatch):
    asked = []
    monkeypatch.setattr(mastery, "_proved", lambda *question: asked.append(question) or (None, 0))
    tablier.bot(f"master:{budget}").choose(after(TRICALA, ["b1", "c1", "f2", "d2", "d2", "d2"]))
    assert bool(asked) == tried
