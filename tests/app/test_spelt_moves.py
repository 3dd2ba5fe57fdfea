"""Typed moves are read as a record's are, and a record's annotations stay with its match."""

from tablier.records import read

ANNOTATED = '[Game "ticgotac"][Options "size=3"] pa1 pb1?? {oh} (pa2! (pb2)) pa2 $1 pb2 pa3'


def test_a_typed_move_may_be_named_and_sent_twice(server):
    match = server.create("ticgotac")
    for _twice in range(2):
        assert match.post("moves", 0, ply=0, move="un pion en b2").status == 200
    assert match.look()["moves"] == ["pb2"]
    refused = match.post("moves", 1, ply=1, move="a peg on z9")
    assert refused.refusal == (422, "unknown-move")
    assert "The fault is in 'z9'. Write a move such as" in refused.text


def test_the_analysis_board_reads_a_books_spellings(server):
    line = {"game": "trictrac", "moves": ["5\u20132", "5-6", "(B1-B7 ; B1-B6)", "33", "1/4(2)"]}
    moves = server.post("/api/study/frame", line).json["moves"]
    assert moves == ["o52", "65", "1-6.1-7", "33", "1-4.1-4"]


def test_the_analysis_board_takes_a_roll_with_its_play(server):
    line = {"game": "trictrac", "moves": ["o52", "1) 65: 1/7 1/6!", "21: 1/4"]}
    moves = server.post("/api/study/frame", line).json["moves"]
    assert moves == ["o52", "65", "1-6.1-7", "21", "1-4"]


def test_marks_and_variations_outlast_an_import_and_a_restart(own_server):
    server = own_server
    [match], [given] = server.imported(ANNOTATED), read(ANNOTATED)
    server.stop()
    server.start()
    [kept] = read(server.get(f"{match.path}/record", match.owner).text)
    assert (kept.marks, kept.variations) == (given.marks, given.variations)
    assert kept.comments == given.comments


def test_a_lesson_takes_a_move_by_its_name(server):
    answer = server.post("/api/exercises/trictrac/lesson/1.1", {"moves": ["1 to 4 and 1 to 5"]})
    assert answer.json["status"] == "right"
