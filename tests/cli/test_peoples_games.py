"""`playtest --records`. In Stones, whoever leaves a multiple of three wins by force."""

import csv
import json
import textwrap
from pathlib import Path

import pytest

import tablier
from tablier.records import Record, links, write

from support.designing import stones

QUICK = "--jobs 1 --seed 1 --openings 0 --ladder 0 --games 12 --bot random --proof 0"
FIRST, SECOND = "1 1 2 1 2", "2 2 1 2"  # by who wins; only the second has an error, its first move
PILE = """
pile = tablier.option(7, range(3, 30), "Stones.")
def start(self):
    self.left = self.pile
"""


@pytest.fixture
def game(tmp_path):
    return tablier.load(stones(tmp_path, PILE))


def text(game, moves, **tags):
    return write(Record(game.start(), (*moves.split(),), {"Date": "2026-03-01", **tags}))


def many(game, moves, count, **tags):
    return [text(game, moves, MatchId=f"{moves} {tags} {n}", **tags) for n in range(count)]


def link(record):
    return f"https://example.org/stones/shared#{links.fragment_of(record)}"


@pytest.fixture
def people(command):
    def run(*texts, flags="--review 0", encoding="utf-8", names="stones.py"):
        Path("sent.txt").write_text("\n".join(texts), encoding=encoding)
        done = command(f"playtest {names} {QUICK} --records sent.txt {flags} --json")
        assert done.status == 0, done.err
        return json.loads(done.out)["people"]

    return run


def whys(found):
    return sorted(each["why"] for each in found["left_out"])


def claims(version):
    return [each["headline"] for each in version["findings"] if each["verdict"] == "found"]


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_links_are_found_as_people_paste_them(game, people, encoding):
    a, b, c, d, e, f, g, h, i = map(link, many(game, FIRST, 9))
    chat = [
        f"[01/03/2026, 10:22] Hélène: voilà {a}. Thanks {{sort of",
        f"<{b}>, and ({c})!",
        textwrap.indent(textwrap.fill(d, 40, break_on_hyphens=False), "> "),
        "It was [game over] for me",
        e.partition("#")[2],
        f.partition("#")[2],
        "https://mail.example.org/?url=" + g.replace("#", "%23") + "&data=1",
        h.replace("_", "\\_").replace("-", "\\-"),
        text(game, SECOND) + "\nThat was mine :-{",
        text(game, SECOND, Seat0="Bo", Date="2026-03-02") + "02/03/2026, 10:22 - Bo: 1 more",
        i,
    ]
    found = people(*chat, encoding=encoding)
    assert (found["games"], found["left_out"]) == (11, [])
    assert [side["wins"] for side in found["versions"][0]["sides"]] == [9, 2]


def test_links_files_folders_and_a_pipe_are_arguments(game, command):
    one, two, three, four = many(game, FIRST, 4)
    Path("box").mkdir()
    Path("box/a.tablier").write_text(one)
    Path("box/photo.png").write_bytes(b"\x89PNG....")
    Path("b.tablier").write_text(two)
    line = f"playtest --records box b.tablier '<{link(three)}>.' - stones.py {QUICK} --json"
    found = json.loads(command(line, typed=four).out)["people"]
    assert (found["games"], whys(found)) == (4, ["no-game"])


def test_a_match_counts_once_and_keeps_each_players_say(game, people):
    first = text(game, FIRST, MatchId="a", Seat0Rating="2", Seat0Remark="Slow")
    again = text(game, FIRST, MatchId="a", Seat0Rating="3", Seat0Remark="Slow, but fair")
    rival = text(game, FIRST, MatchId="a", Seat1Rating="5")
    taken_back = text(game, "2", MatchId="a")
    found = people(taken_back, text(game, FIRST, MatchId="a"), *map(link, [first, again, rival]))
    (version,) = found["versions"]
    assert (found["games"], whys(found)) == (1, ["copy"] * 4)
    assert version["ratings"]["counts"] == [0, 0, 1, 0, 1]
    assert [each["text"] for each in version["remarks"]] == ["Slow, but fair"]


def test_the_same_moves_by_other_people_are_another_game(game, people):
    ada, bo = (text(game, FIRST, Seat0=name) for name in ("Ada", "Bo"))
    later = text(game, FIRST, Seat0="Ada", Date="2026-03-02")
    found = people(ada, bo, later, link(ada), text(game, "1 1", Seat0="Bo"))
    assert (found["games"], whys(found)) == (3, ["copy", "copy"])
    assert people(*many(game, FIRST, 2))["games"] == 2


def test_what_is_left_out_is_named_and_loses_no_other_game(game, people):
    found = people(
        text(game, "1 1"),
        text(game, FIRST, Seat0="club", Seat1="mine.py"),
        text(game, FIRST).replace("1 1 2", "1 9 2"),
        text(game, FIRST, EndedBy="win").replace("2 1 2", "2"),
        text(game, SECOND),
        '[Game "ticgotac"] pa1\n',
        text(game, FIRST, Analysis="1"),
        write(Record(game.start().play("1"), ("2", "2", "2"))),
        link(text(game, FIRST))[:-9],
        "https://example.org/match/abcdefghijklmnop#key=secret",
    )
    assert found["games"] == 1
    expected = "analysis bots-only damaged damaged damaged no-game other-game position unfinished"
    assert whys(found) == expected.split()
    assert "secret" not in json.dumps(found["left_out"])


def test_peoples_seats_are_told_from_bots(game, people):
    found = people(
        *many(game, FIRST, 3, Seat0="Ada", Seat1="club"),
        text(game, SECOND, Seat0="club", Seat0Type="human", Seat1="Bo"),
        text(game, "2 2 2 1", Seat0="Cy", Seat1="Di", Seat0StandIn="novice: 1 3"),
        flags="",
    )
    (version,) = found["versions"]
    assert (version["games"], version["between_people"]) == (5, 1)
    scores = {(e["bots"], e["side"]): e["score"]["value"] for e in version["with_bots"]}
    assert scores["club", version["sides"][0]["title"]] == 1 and len(scores) == 3
    assert version["mistakes"]["offered"] == 3 * 3 + 4 + 1


def test_the_coach_finds_the_losing_move_within_its_bound(game, people):
    games = *many(game, SECOND, 3), *many(game, FIRST, 3)
    found = people(*games, flags="")["versions"][0]["mistakes"]
    assert (found["overall"]["choices"], found["overall"]["wrong"]) == (27, 3)
    assert [(s["number"], s["move"], s["better"], s["games"]) for s in found["worst"]] == [
        (1, "2", "1", 3)
    ]
    assert found["stages"]["early"]["wrong"] == 3
    assert people(*games, flags="--review 7")["versions"][0]["mistakes"]["overall"]["choices"] == 7


def test_old_rules_are_reported_from_their_records_and_never_judged(game, people, tmp_path):
    old = many(game, SECOND, 2, EndedBy="last-stone", MovesMade="4", Seat1Rating="4")
    (tmp_path / "old.py").write_text((tmp_path / "stones.py").read_text())
    misere = "def play(self, move):\n    self.take(move)\n    self.left or self.finish(self.player)"
    path = stones(
        tmp_path,
        f"{PILE}{misere}".replace("self.take(move)", "self.left -= int(move); self.player ^= 1"),
    )
    new = tablier.load(path)
    sent = *old, link(old[0]), text(new, SECOND), text(tablier.load(path, pile=3), "2 1")
    now, other, before = people(*sent, flags="")["versions"]
    assert [[s["wins"] for s in v["sides"]] for v in (now, before)] == [[1, 0], [0, 2]]
    assert (now["variant"], other["variant"], other["label"]) == (0, None, "With pile=3")
    assert (before["mistakes"], before["sides"][0]["bots"]) == (None, None)
    assert (before["length"]["mean"], before["endings"][0]["reason"]) == (4, "last-stone")
    assert before["ratings"]["counts"] == [0, 0, 0, 2, 0]
    both = people(*old, flags="", names="stones.py old.py")["versions"]
    assert [(v["variant"], v["mistakes"]["overall"]["wrong"]) for v in both] == [(1, 2)]


def test_a_seat_is_named_only_on_enough_games_by_enough_people(game, people):
    assert claims(people(*many(game, FIRST, 9))["versions"][0]) == []
    assert claims(people(*many(game, FIRST, 9), *many(game, SECOND, 3))["versions"][0]) == []
    (version,) = people(*many(game, FIRST, 12))["versions"]
    assert claims(version) == [f"Among people, {version['sides'][0]['title']} is ahead."]
    assert version["sides"][0]["score"]["low"] == pytest.approx(0.025 ** (1 / 12))
    (version,) = people(*many(game, FIRST, 12, Seat0="Ada", Seat1="Bo"))["versions"]
    assert version["findings"][0]["verdict"] == "depends"


def test_people_are_set_against_the_bots_and_against_themselves(game, people):
    slow = *many(game, "1 1 1 1 1 1 1", 12, Seat1="club"), *many(game, "1 1 1 1 2 1", 2)
    (version,) = people(*slow, *many(game, "1 1 1 1 1 1 1", 12, Seat0="club"))["versions"]
    assert claims(version) == [
        f"Against club, people do better as {version['sides'][0]['title']}.",
        "People's games are longer than the bots'.",
    ]
    (version,) = people(*many(game, SECOND, 30), flags="")["versions"]
    assert "People go wrong most in the first third of a game." in claims(version)


def test_teams_are_reported_in_place_of_seats(people, tmp_path):
    more = "seats = 4\nteams = ((0, 2), (1, 3))\ndef play(self, move):\n    me = self.player\n"
    game = tablier.load(
        stones(tmp_path, more + "    self.take(move)\n    self.player = (me + 1) % 4")
    )
    (version,) = people(*many(game, FIRST, 2), text(game, SECOND), flags="")["versions"]
    assert [(s["seats"], s["wins"]) for s in version["sides"]] == [([0, 2], 2), ([1, 3], 1)]


@pytest.mark.parametrize(
    ("seats", "end", "wins", "old_wins"),
    [
        (4, "self.finish(me % 2, me % 2 + 2)", [2, 1], [2, 1]),
        (2, "(self.finish() if me else self.finish(0, 1))", [2], [0, 0]),
    ],
)
def test_sides_that_a_file_does_not_declare(people, tmp_path, seats, end, wins, old_wins):
    more = f"""
    seats = {seats}
    def play(self, move):
        me, self.left = self.player, self.left - int(move)
        self.player = (me + 1) % {seats}
        self.left or {end}
    """
    path = stones(tmp_path, more)
    path.write_text(path.read_text().replace("self.finish(self.player)", "pass"))
    game = tablier.load(path)
    sent = *many(game, FIRST, 2), text(game, SECOND)
    old = [each.replace(game.digest, "0123") for each in sent]
    found = [[side["wins"] for side in each["sides"]] for each in people(*sent, *old)["versions"]]
    assert found == [wins, old_wins]


def test_a_remark_stays_text(game, command):
    remark = '=1+1 <script>alert("x")</script> \x1b[31m [Game "ticgotac"] {'
    Path("s.txt").write_text(link(text(game, SECOND, Seat0="@<b>", Seat0Remark=remark)))
    done = command(f"playtest stones.py {QUICK} --records s.txt --out r.html --out r.csv")
    assert "<script>alert" in done.out and "\x1b" not in done.out
    assert "Nothing was left out" in done.out
    page = Path("r.html").read_text()
    assert "&lt;script&gt;alert" in page and "<script>alert" not in page and "@<b>" not in page
    assert "2 in place of 1" in page
    rows = csv.reader(Path("r.csv").read_text().splitlines())
    (row,) = [row for row in rows if row[1] == "people_remark"]
    assert row[2].startswith("'@") and row[3].startswith("'=1+1")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--records absent.txt", "Cannot read absent.txt"),
        ("--records chat.csv", "no record or link"),
        ("--records chat.csv --out chat.csv", "This run needs chat.csv"),
        ("--review 5", "goes with --records"),
    ],
)
def test_bad_input_is_refused_before_the_bots_play(game, command, flags, cause):
    Path("chat.csv").write_text("hello")
    done = command(f"playtest stones.py {flags}")
    assert (done.status, done.out) == (2, "") and cause in done.err
