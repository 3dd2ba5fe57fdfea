"""Records as people really save them, and the mistakes that must not pass in silence."""

import codecs
import random
import re

import pytest

import tablier
from tablier.records import Record, decoding, read, reader, write

from support.playing import damaged, random_game

GRID, DICE = '[Game "ticgotac"]\n', '[Game "trictrac"]\n'
CLEAN = GRID + '[Options "size=4 line=path"]\n[Seat0 "Zoé"]\n\npb2 bc3 {très bien}\npa1\n'
WON = GRID + '[Options "size=4"]\n\npa1 pd4 pa2 pd3 pa3 pd2 pa4\n'
FORMS = {
    "utf-8 with a mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16, big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "utf-16 with no mark": CLEAN.encode("utf-16-le"),
    "utf-32": CLEAN.encode("utf-32"),
    "windows-1252": CLEAN.encode("cp1252"),
    "a closing NUL": CLEAN.encode() + b"\0",
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no line ends": CLEAN.replace("\n", " "),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n \n\n"),
    "capitals": CLEAN.upper().replace("ZOÉ", "Zoé").replace("TRÈS BIEN", "très bien"),
    "small letters": CLEAN.lower().replace("zoé", "Zoé"),
    "curly quotes": re.sub('"(.*)"', "\u201c\\1\u201d", CLEAN).encode("cp1252"),
    "no quotes": CLEAN.replace('"', ""),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0").replace("s\xa0bien", "s bien"),
    "move numbers": CLEAN.replace("pb2 bc3", "1. pb2 1... bc3").replace("pa1", "2.pa1"),
    "commas": CLEAN.replace("pb2 bc3", "pb2,bc3, ").replace("4 line", "4, line"),
    "a full stop": CLEAN.replace("pa1", "pa1."),
    "quoted in mail": "> " + CLEAN.replace("\n", "\n> "),
    "fenced in chat": f"```\n{CLEAN}```",
    "ruled off": f"-----\n{CLEAN}\n-----\n",
}


def moves(text):
    return " ".join(read(text)[0].moves)


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_alike(form):
    start = tablier.load("ticgotac", size=4, line="path").start()
    expected = Record(start, ("pb2", "bc3", "pa1"), {"Seat0": "Zoé"}, ((2, "très bien"),))
    assert read(FORMS[form]) == [expected]


def test_a_position_keeps_its_letter_case():
    position = "...../...../...../.P.../..... l 9,10 10,10"
    assert read(f'{GRID}[POSITION "{position}"]')[0].start.position == position


@pytest.mark.parametrize(
    "text",
    [
        "o52 65 1/7 1/6 21 1/2/4",
        "o52, 65, 1-7, 1-6, 21, 1-4",
        "o52 65 1-7,1-6 21 1\u20134",
        "o52 65 1-6.\n1-7 21 1-2 2-4",
        "o52 21. 65 1-6.1-7 21... 21 1-4",
        "1.o52 2.65 3.1-6.1-7 4.21 5.1-4 *",
        "o52 1) 65 1-6.1-7 1\u2026 21 1-4",
    ],
)
def test_loose_plays_and_move_numbers_stand_beside_rolls(text):
    assert moves(DICE + text) == "o52 65 1-6.1-7 21 1-4"


def test_a_last_number_is_a_roll_unless_the_moves_are_numbered():
    assert moves(DICE + "o52 65 1-6.1-7 21.") == "o52 65 1-6.1-7 21"
    assert moves(DICE + "o52 20. 65 1-6.1-7 21.") == "o52 65 1-6.1-7"


def test_a_move_may_be_spelt_in_four_words():
    states, tokens = random_game(tablier.load("turnstile"), 1)
    text = re.sub(r"cover:(..):(..)", r"cover \1 on \2", " ".join(tokens)).replace(":", " ")
    assert " on " in text
    assert read('[Game "turnstile"]\n' + text)[0].states() == states


@pytest.mark.parametrize("title", ["Club night, round 2", "2. Second game", "Game 21", "[Draft]"])
@pytest.mark.parametrize("above", ["", WON, CLEAN + "\n", DICE + "o52\n\n", GRID + "\n"])
def test_a_title_goes_with_the_game_below_it(above, title):
    *others, record = read(f"{above}{title}\n{CLEAN}")
    assert others == (read(above) if above else [])
    assert record.tags["Title"] == title


def test_a_second_title_is_kept_as_a_comment():
    [record] = read(f'Monday\n{GRID}[Title "Final"]')
    assert (record.tags, record.comments) == ({"Title": "Final"}, ((0, "Monday"),))


def test_a_game_with_no_moves_takes_no_tag_from_the_next():
    one, other = read(f'{GRID}\n[Options "size=4"]\n{GRID}pb2')
    assert [record.start.game.options["size"] for record in (one, other)] == [5, 4]


def test_a_result_after_the_moves_is_kept():
    assert read(CLEAN + "\xbd-\xbd")[0].tags["Result"] == "1/2-1/2"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "no game here"),
        (5, "text or bytes"),
        (rb"{\rtf1\ansi [Game", "plain text"),
        ('[Seat0 "Ada"]\npb2', "Line 1: This record names no game"),
        ('\n[Game "chess"]', "Line 2: There is no game 'chess'"),
        (GRID + '[Options "size=99"]', "Line 2: The option size"),
        (GRID + '[Position "x"]', "Line 2: A position"),
        (GRID + '[Format "3"]', "Line 2: This Tablier reads formats up to 2"),
        (GRID + '[Seat0 "a"]\n[seat0 "b"]', "Line 3: The tag 'seat0' is given twice"),
        (GRID + "{a\nb} pb2\r\npb2", "Line 4: Move 2, 'pb2', is refused. .+"),
        (WON + "pb1", "Line 5: Move 8, 'pb1', is refused. .*over"),
        (DICE + "o52 65 1/3 1/9", "Line 2: Move 3, '1/3 1/9', is refused"),
        (DICE + "o52 65 1-1", "Move 3, '1-1', is refused"),
        (DICE + "o52 65 1-0 1-6.1-7", "Line 2: The result 1-0 stands before"),
        ('[Game "turnstile"]\ndeal:??', "Move 1, 'deal:[?][?]', is refused"),
        # Each of these, taken for a title, an unknown tag or a comment, would give another game.
        (f"{GRID}pb2\n\npb2\n\n{GRID}", "Line 4: Move 2"),
        (f"{GRID}pb2\n\npc33\n\n{GRID}", "Line 4: Move 2"),
        (f"{GRID}pb2\n\nzz9\n\n{GRID}", "Line 4: Move 2"),
        (f"{GRID}pb2\n\noops pc3\n\n{GRID}", "Line 4: Move 2"),
        (f"{GRID}pb2\noops\n\n{GRID}", "Line 3: Move 2"),
        (f"1. pb2 pc3 2. pa1\n\n{GRID}", "Line 1: These moves belong to no game"),
        (f'[Options "size=4"\n{GRID}', "Line 1: This tag is damaged"),
        (f'Options "size=4"]\n{GRID}', "Line 1: This tag is damaged"),
        (f'(Options "size=4")\n{GRID}', "Line 1: This tag is damaged"),
        (f"Options: size=4\n{GRID}", "Line 1: This tag is damaged"),
        (f'[Seat0 "Ada"\n{GRID}', "Line 1: This tag is damaged"),
        (f'{WON}\nOptions "size=4"]\n{GRID}', "Line 6: This tag is damaged"),
        (f'{GRID}[Seat0 "Ada] [Options "size=4"]', "Line 2: This tag is damaged"),
        (f'{GRID}[Option "size=4"]', "Line 2: The tag 'Option' seems to be misspelt"),
        (GRID + "pb2 {open\npc3 {closed} pa1", "Line 2: A comment opens"),
    ],
)
def test_a_bad_record_gets_its_line_and_reason(text, said):
    with pytest.raises(tablier.TablierError, match=said):
        read(text)


@pytest.mark.parametrize("name", tablier.names())
def test_a_damaged_file_is_refused_or_reads_and_writes_again(name):
    rng, game = random.Random(3), tablier.load(name)
    record = Record(game.start(), tuple(random_game(game, 3)[1][:6]), {"Seat0": "é"}, ((2, "a"),))
    text, refused = f"Title\n{write(record)}\nAgain\n{write(record)}", 0
    for _ in range(120):
        spoilt = damaged(text, rng, rng.choice([None, '[]{}"\\\n\r.,*\0\u201c']))
        data = spoilt.encode(rng.choice(["utf-8", "utf-16", "cp1252"]), errors="replace")
        try:
            records = read(data[: rng.choice([None, None, rng.randrange(len(data))])])
        except tablier.TablierError as error:
            assert str(error).isprintable()
            refused += 1
        else:
            again = read("\n".join(map(write, records)))
            assert [(r.start, r.moves) for r in again] == [(r.start, r.moves) for r in records]
    assert 0 < refused < 120


SMALL = '[Game "ticgotac"][Options "size=3"]\n'
LINE = "\npa1 bb2 pb1 bc3 pc1"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f'[Result "0-1"]{LINE}', "Line 2: The result 0-1 contradicts the moves, which give 1-0"),
        (f"{LINE} 1/2-1/2", "Line 3: The result 1/2-1/2 contradicts the moves"),
        ('[Result "1-0"]\npa1\n0-1', "Line 4: The result 0-1 contradicts the 1-0"),
        ("pa1 1-0\n0-1", "Line 3: The result 0-1 contradicts the 1-0"),
        ('[Result "1-0-0"] pa1', "Line 2: The result '1-0-0' is not a score for each seat"),
        ('[Result "1-O"] pa1', "Line 2: The result '1-O' is not a score"),
        ('[RulesVersion "2"] pa1', "Line 2: This game was played under version 2 of the"),
    ],
)
def test_a_result_or_rules_that_do_not_fit_are_refused_with_the_line(text, message):
    with pytest.raises(tablier.TablierError, match=f"^{message}"):
        read(SMALL + text)


@pytest.mark.parametrize(
    ("result", "winners"),
    [("1\u20130", (0,)), ("0 : 1", (1,)), ("0,5-0,5", ()), ("12-7", (0,)), ("?", None)],
)
def test_results_are_read_as_people_write_them(result, winners):
    ending = read(f'{SMALL}[Result "{result}"] pa1')[0].ending()
    assert (ending and ending.winners) == winners


def test_a_closing_result_outweighs_a_tag_that_gives_none():
    assert read(f'{SMALL}[Result "*"] pa1 0-1')[0].ending().winners == (1,)


@pytest.mark.parametrize("size", [401, 403, 997])
@pytest.mark.parametrize("ends", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_reads_alike_wherever_it_is_cut_into_parts(monkeypatch, size, ends, encoding):
    comment = "{é\n\\}" + "très\nlong " * 150 + "}"
    text = f"{CLEAN}\n{SMALL}pa1 {comment}\n\n{SMALL}\n" * 10
    whole, last_line = read(text), text.count("\n") + 1
    monkeypatch.setattr(decoding, "PART", size)
    assert read(text.replace("\n", ends).encode(encoding)) == whole
    with pytest.raises(tablier.TablierError, match=f"^Line {last_line}: Move 1"):
        read(f"{text}z9".replace("\n", ends).encode(encoding))


def test_a_game_is_given_before_the_rest_of_the_file_is_read():
    parts = iter([f"{SMALL}pa1\n"] * 100)
    assert next(reader.each_game(parts)).moves == ("pa1",) and len([*parts]) > 95


@pytest.mark.parametrize("name", ["Hélène", "José Müller", "Œil ½", "é", "Åsa Öberg"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("sample", [400, 10**6])
def test_a_name_is_read_rightly_however_late_in_the_file(monkeypatch, name, encoding, sample):
    monkeypatch.setattr(decoding, "SAMPLE", sample)
    text = f"{GRID}pa1\n\n" * 30 + f'{GRID}[Seat0 "{name}"]'
    assert read(text.encode(encoding))[-1].tags["Seat0"] == name
