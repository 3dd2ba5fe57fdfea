"""Records in their one form, and files that never lose what they held."""

from datetime import date

import pytest

import tablier
from tablier.records import Record, files, read, write

from support.playing import label, random_game, variants

START = tablier.load("ticgotac", size=4).start()
RECORD = Record(START, ("pb2", "bc3"), {"Date": "2026-01-02"})


def test_the_writer_adds_the_format_the_result_and_every_option():
    assert write(RECORD) == (
        '[Format "1"]\n[Game "ticgotac"]\n[RulesVersion "1"]\n'
        '[Options "size=4 board=shared line=straight supply=auto tiebreak=captures"]\n'
        '[Date "2026-01-02"]\n[Result "*"]\n\npb2 bc3\n'
    )


def test_an_undated_record_gets_the_day_it_is_written():
    before = date.today()
    assert before <= date.fromisoformat(read(write(Record(START)))[0].tags["Date"]) <= date.today()


def test_the_moves_decide_the_result():
    moves = ("pa1", "pd4", "pa2", "pd3", "pa3", "pd2", "pa4")
    assert '[Result "1-0"]' in write(Record(START, moves, {"result": "0-1"}))


@pytest.mark.parametrize("game", variants(), ids=label)
def test_games_survive_a_round_trip_from_any_position(game):
    states, moves = random_game(game, 4)
    middle = max(len(moves) // 2, len(moves) - 40)
    records = [Record(states[0], tuple(moves[:40])), Record(states[middle], tuple(moves[middle:]))]
    again = read("\n".join(map(write, records)))
    assert [(r.start, r.moves) for r in again] == [(r.start, r.moves) for r in records]


@pytest.mark.parametrize(
    "text", ["", " a  b ", 'say "hi"', "C:\\games\\", "{a} }{", '[Game "x"]', "\u201c棋\u201d; 12."]
)
def test_unknown_tags_and_comments_survive_a_round_trip(text):
    tags = {"Date": "?", "X-my_Tag": text, "Opposition": text, "Result": "*"}
    record = Record(START, RECORD.moves, tags, ((0, text), (1, "a\n\nb"), (1, text), (2, text)))
    assert read(write(record) + "\n" + write(record)) == [record, record]


@pytest.mark.parametrize("name", ["My tag", "", "Game", "position", "date", 5])
def test_a_tag_that_could_not_be_read_back_is_refused(name):
    with pytest.raises(tablier.TablierError, match="cannot be named"):
        write(Record(START, (), {"Date": "?", name: "x"}))


def test_saving_keeps_a_files_mode_and_follows_a_link(tmp_path):
    path, link = tmp_path / ("a" * 255), tmp_path / "link"
    path.touch(0o600)
    link.symlink_to(path)
    files.save(link, [RECORD])
    assert files.load(path)[0].moves == RECORD.moves
    assert path.stat().st_mode & 0o777 == 0o600
    assert sorted(tmp_path.iterdir()) == [path, link]


def test_a_read_only_file_is_left_alone(tmp_path):
    path = tmp_path / "kept"
    path.write_text("mine")
    path.chmod(0o444)
    for attempt in (files.set_aside, lambda path: files.save(path, [RECORD])):
        with pytest.raises(tablier.TablierError, match="Cannot write"):
            attempt(path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["mine"]


def test_one_backup_never_replaces_another(tmp_path):
    path, backups = tmp_path / "game", []
    for text in ("first", "second"):
        path.write_text(text)
        backups.append(files.set_aside(path))
    assert [backup.read_text() for backup in backups] == ["first", "second"]
