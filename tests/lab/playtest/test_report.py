"""The pictures and the data that a report holds."""

import csv
import io
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import tablier
from tablier.core.drawing.known import Screen
from tablier.core.drawing.pictures import painter_after, reachable
from tablier.lab.jobs.runner import Runner
from tablier.lab.playtest.analysis.openings import ranked
from tablier.lab.playtest.analysis.results import run
from tablier.lab.playtest.play.playing import kind_of
from tablier.lab.playtest.play.sizing import planned
from tablier.lab.playtest.play.tally import Score
from tablier.lab.playtest.play.variants import variants
from tablier.lab.playtest.report import document, exports, heatmap
from tablier.lab.playtest.report.samples import Film, thinned

from support.playtesting import unjudged


def places(start):
    return heatmap.spots_of(reachable(painter_after(start, (), Screen(seat=0, acts=True))))


def test_an_opening_is_placed_where_it_is_touched_last():
    start = tablier.load("ticgotac").start()
    assert places(start) == {move: move[1:] for move in start.legal_moves()}
    assert places(tablier.load("trifecta").start())["d2-c1"] == "c1"


def test_kinds_of_move_that_share_spots_get_a_map_each_with_the_best_in_blue():
    start = tablier.load("ticgotac", size=3).start()
    scores = {move: Score(900 if move == "pa1" else 500, 1000) for move in start.legal_moves()}
    blocks, pegs = heatmap.heat_maps(start, ranked(scores, {}, 0.05, controlled=True))
    assert ({move[0] for move in blocks.moves}, pegs.moves[0]) == ({"b"}, "pa1")
    outline = painter_after(start, (), Screen(seat=0)).table().spots["a1"].outline
    for drawn, blue in ((pegs, [outline]), (blocks, [])):
        shapes = ElementTree.fromstring(drawn.picture).iter()
        assert [each.get("d") for each in shapes if each.get("fill") == "#3484cc"] == blue


def test_a_scale_that_stops_at_100_percent_stops_short_of_full_blue():
    openings = ranked({"a": Score(95, 100), "b": Score(95, 100)}, {}, 0.05, controlled=True)
    scores, colours = zip(*heatmap.scale(openings), strict=True)
    assert scores == pytest.approx((0.8, 0.95, 1))
    assert colours == ("#e07422", "#f7f3e9", "#b6cedf")  # a third of the way to #3484cc


@pytest.mark.parametrize(
    ("token", "kind"),
    [("fold", "fold"), ("swap:8d:3", "swap:…"), ("pa5", "p…"), ("g3-g3.g4.h4", "…-…")],
)
def test_a_kind_of_move_leaves_out_its_places(token, kind):
    assert kind_of(token) == kind


def test_a_long_game_keeps_its_ends_whole():
    assert thinned(range(100), 8) == [0, 1, 2, 26, 50, 74, 98, 99]


def test_a_run_of_chance_is_one_frame():
    state, moves = tablier.load("turnstile").start(), []
    start = state
    while state.player == tablier.CHANCE:
        moves.append(state.legal_moves()[0])
        state = state.play(moves[-1])
    frames = Film().frames(start, [*moves, state.legal_moves()[0]], 100)
    assert [frame.move for frame in frames] == [0, 0, 1]


@pytest.mark.parametrize("name", tablier.names())
def test_every_game_has_a_report_of_one_game(name, monkeypatch):
    monkeypatch.setattr(document, "FRAMES", 0)
    plan = unjudged(planned(variants([name], {}), "random", 1))
    assert "Too few games to tell" in document.page(plan, run(plan, Runner()), "")


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("=1+1", "'=1+1"),
        (" @SUM(A1)", "' @SUM(A1)"),
        ("-2", "'-2"),
        ("a;+b", "a;'+b"),
        ('\t=a,"b"\r\n\x1b[2J', '\\t=a,"b"\\r\\n\\x1b[2J'),
        ("é \u202e", "é \\u202e"),
    ],
)
def test_in_csv_a_users_text_stays_text(text, cell):
    (variant,) = variants(["ticgotac"], {"size": "3"})
    results = run(unjudged(planned((replace(variant, label=text),), "random", 5)), Runner())
    rows = list(csv.DictReader(io.StringIO(exports.as_csv(results), newline="")))
    assert {row["variant"] for row in rows} == {"", cell}
    wins = [int(row["value"]) for row in rows if row["measure"] == "seat_wins"]
    assert wins == results.variants[0].seat_wins
