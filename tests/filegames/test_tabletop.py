"""What a file lays on its table: where it lies, how it is touched, told and printed."""

import math
import random
import re
import subprocess
import sys
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

import tablier
from tablier.checking.search import check
from tablier.core.drawing import pictures
from tablier.core.drawing.known import Screen
from tablier.core.drawing.scenes import Send
from tablier.core.language import speaking
from tablier.filegames.tabletop.drawing.stories import sowing
from tablier.filegames.tabletop.model import shapes
from tablier.lab.playtest.report.heatmap import spots_of
from tablier.records import Record

from support.designing import EXAMPLES, stones, written

ONE_TURN = """
import tablier
class One(tablier.Rules):
    seats = ("Red", "Blue")
    def start(self): self.turn = 0
    def moves(self): return {moves!r}
    def play(self, move): self.finish()
    def tabletop(self, table): {lays}
"""


@pytest.fixture
def laid(tmp_path):
    def painter(lays, moves=("pass", "wait")):
        game = tablier.load(written(tmp_path, ONE_TURN.format(lays=lays, moves=list(moves))))
        return pictures.painter_after(game.start(), (), Screen(0, acts=True))

    return painter


def painted(game, moves=(), seat=0, **screen):
    return pictures.painter_after(game.start(), moves, Screen(seat, seat or 0, True, **screen))


def touching(painter, *labels):
    """Touch the last live spot whose label starts so, and return the move or the scene reached."""
    scene = painter.scene(None)
    for label in labels:
        spot = [each for each in scene.touches if re.match(label, scene.labels[each])][-1]
        if isinstance(lead := scene.touches[spot], Send):
            return lead.tokens[0]
        scene = painter.scene(lead)
    return scene


def nearest(painter, name):
    spots = painter.table().spots
    far = {
        each: math.dist(spots[name][1:], spot[1:]) for each, spot in spots.items() if each != name
    }
    return " ".join(sorted(each for each in far if far[each] < 1.01 * min(far.values())))


@pytest.mark.parametrize(
    ("lays", "spot", "neighbours"),
    [
        ("table.hexes(['...'] * 3)", "b2", "a2 a3 b1 b3 c1 c2"),
        ("table.hexes(['...'] * 3, lean='left')", "b2", "a1 a2 b1 b3 c2 c3"),
        ("table.hexes(['...'] * 3, lean='zigzag')", "b2", "a2 b1 b3 c1 c2 c3"),
        ("table.hexes(['..', '...', '..'])", "b2", "a1 a2 a3 b1 b3 c2"),
        ("table.hexes(dict(o=(0, 0), p=(1, -1), q=(1, 1), r=(0, 1)), {})", "o", "p r"),
        ("table.triangles(['.', '...', '.....'])", "b2", "a2 a3 c2"),
        ("table.triangles(['.', '...', '.....'])", "a2", "b1 b2"),
        ("table.triangles(['.....', '...', '.'])", "b2", "a1 a2 c2"),
        ("table.squares([['n', None], ['w', 'e']], {})", "w", "e n"),
        ("table.graph(['a1', 'a2', 'c1'], ['a1 c1'])", "a1", "a2"),
    ],
)
def test_spots_lie_beside_their_neighbours(laid, lays, spot, neighbours):
    assert nearest(laid(lays), spot) == neighbours


@pytest.mark.parametrize(
    ("rows", "sides", "outline"),
    [
        ("['....'] * 4", ["top", "bottom", "left", "right"], 30),
        ("['.', '..', '...']", ["left", "right", "bottom"], 18),
        ("['...', '....', '.....', '....', '...']", ["top", "upper left", "lower right"], 15),
    ],
)
def test_equal_edges_share_the_outline_equally(laid, rows, sides, outline):
    shape = laid(f"table.hexes({rows})").spread.board.shape
    halves = [shapes.borders(shape, side) for side in sides]
    assert {len(each) for each in halves} == {2 * outline // len(sides)}
    assert len({stretch for each in halves for stretch in each}) == 2 * outline


def test_every_part_is_spoken_and_makes_sound_svg(laid):
    painter = laid(
        "table.graph({'<b>': (0, 0), 'Lyon': (1, 0)}, {'<b>': ['Lyon']}, {'<b>': [0, (1, 'K')]},"
        " tints={'Lyon': 'green'}); table.cards('A & B', ['10h', '?', None, 'red 5', '<i>', 'K']);"
        "table.dice('Roll', [3, '?']); table.tokens('Pot', 4, 1); table.deck('Stock', 9);"
        "table.pile('Pile', ['2c', 'Q♠']); table.track('Race', 9, [2, 12]);"
        "table.value('Bids', {'a': [1, 2], 'b': []}, 'Red'); table.tokens('Men', [0, 0, 'tree'])"
    )
    scene = painter.scene(None)
    assert {
        "<b>, Blue K, Red, joins Lyon",
        "Lyon, empty, marked: green, joins <b>",
        "A & B: 10 of hearts, face down, red 5, <i>, king",
        "Roll: 3, hidden",
        "Blue, Pot: 4",
        "Stock: 9 cards, face down",
        "Pile: queen of spades, on top of 1 more",
        "Race: Red: 2, Blue: 12",
        "Red, Bids: a: 1, 2; b: \N{EN DASH}",
        "Men: Red (2), tree",
    } <= {*scene.labels.values()}
    assert scene.standings == ["Race 2", "Pot 4 · Race 12"]
    drawn = pictures.picture(painter.table(), scene)
    for document in (drawn, pictures.picture(painter.printable())):
        texts = {*ElementTree.fromstring(document).itertext()}
        assert {"<b>", "A & B", "9"} <= texts
    tree = [*ElementTree.fromstring(drawn).iter()]
    assert {each.get("href") for each in tree} - {None} <= {f"#{each.get('id')}" for each in tree}


CARDS = "table.cards('Mine', ['7h', '8h', '9s', '9s'], 0); table.cards('Theirs', ['7h'], 1);"


@pytest.mark.parametrize(
    ("lays", "moves", "labels", "move"),
    [
        ("table.hexes(['0.', '..'])", ["a2xb1", "a2-a1"], ["a2", "b1"], "a2xb1"),
        ("table.squares(['..', '..'])", ["a", "b"], ["b2"], "b"),
        ("table.graph([1, 11, (2, 3)], [])", ["go 11", "go 1", "2 3"], ["11"], "go-11"),
        ("table.graph([1, 11, (2, 3)], [])", ["go 11", "2 3"], ["2-3"], "2-3"),
        (CARDS, ["play 7h", "play 8h"], ["7 of hearts"], "play-7h"),
        (CARDS, ["7h 8h", "7h 9s"], ["8 of", "7 of"], "7h-8h"),
        ("table.dice('Roll', [5, 5], touch=[5, 5])", ["5", "5 5"], ["5, Roll", "5, Roll$"], "5-5"),
        (CARDS, ["7h 8h", "8h 9s"], ["9 of", "8 of"], "8h-9s"),
        (CARDS + "table.pile('Left', ['2c'])", ["8h left", "8h"], ["8 of", "2 of"], "8h-left"),
        (CARDS + "table.hexes(['..'])", ["8h a1", "8h b1"], ["8 of", "b1"], "8h-b1"),
        ("table.deck('Stock', 3, touch='draw')", ["draw", "pass"], ["Stock"], "draw"),
        ("table.cards('Row', ['?', '?'], touch=[1, 2])", ["flip 2"], ["face down"], "flip-2"),
        ("table.dice('Roll', [5, 2], touch=True)", ["keep 2", "keep 5"], ["5"], "keep-5"),
        ("table.track('Way', 5, 0, touch=True)", ["to 3", "to 4"], ["4"], "to-4"),
        ("table.pits([[1, 2], [3, 4]], names=['2 1', '1 2'])", ["1", "2"], ["Red, pit 2"], "2"),
    ],
)
def test_a_move_is_made_by_touching_what_it_names(laid, lays, moves, labels, move):
    painter = laid(lays, moves)
    scenes = pictures.reachable(painter).values()
    leads = [lead for each in scenes for lead in (*each.touches.values(), *each.buttons.values())]
    assert {lead.tokens[0] for lead in leads if isinstance(lead, Send)} == {*painter.known.legal}
    assert touching(painter, *labels) == move


def test_a_move_means_the_movers_own_card_and_buttons_settle_the_rest(laid):
    painter = laid(CARDS + "table.dice('Roll', [5])", ["7h Clubs", "7h Spades", "bid 5"])
    first = painter.scene(None)
    assert [first.labels[spot] for spot in first.touches] == ["7 of hearts, Red, Mine"]
    assert [*first.buttons] == ["bid 5"]
    assert [*touching(painter, "7 of").buttons] == ["7h Clubs", "7h Spades"]


def test_the_spots_of_overlapping_cards_are_the_parts_that_show(laid):
    spots = laid("table.cards('Row', range(40), 0)").table().spots
    numbers = [[*map(float, re.findall(r"[\d.]+", spot.outline))] for spot in spots.values()][1:]
    boxes = [(min(n[::2]), max(n[::2]), min(n[1::2]), max(n[1::2])) for n in numbers]
    assert len(boxes) == 40
    for one, other in combinations(boxes, 2):
        assert one[1] <= other[0] + 0.2 or one[3] <= other[2] + 0.2


def test_a_choice_of_many_cards_stays_within_the_scenes_of_a_turn(tmp_path):
    more = """
    def moves(self):
        import itertools
        return [" ".join(some) for some in itertools.combinations("abcdefghijkl", 7)]
    def take(self, move): self.finish()
    def tabletop(self, table): table.cards("Row", list("abcdefghijkl"))
    """
    painter = painted(tablier.load(stones(tmp_path, more)))
    assert touching(painter, *(f"{letter}," for letter in "acdfhkl")) == "a-c-d-f-h-k-l"


@pytest.mark.parametrize("tall", [False, True])
@pytest.mark.parametrize("seats", [2, 5])
def test_the_table_keeps_still_and_all_lies_on_it(seats, tall):
    game, moves, rng, tables = (
        tablier.load(EXAMPLES / "crazy_eights.py", seats=seats),
        [],
        random.Random(1),
        [],
    )
    state, outlines = game.start(), {}
    while state.player != tablier.OVER and len(moves) < 45:
        moves.append(rng.choice(state.legal_moves()))
        state = state.play(moves[-1])
        table = pictures.painter_after(state, (), Screen(0, tall=tall)).table()
        tables.append((table.size, table.art))
        for name, spot in table.spots.items():
            assert 0 < spot.x < table.size[0] and 0 < spot.y < table.size[1]
            assert outlines.setdefault(name, spot) == spot  # a browser knows a table by the names
    assert len({*tables}) == 1
    assert (table.size[1] > table.size[0]) == tall


def test_seeds_are_sown_one_by_one():
    game = tablier.load(EXAMPLES / "kalah.py", pits=3, seeds=2)
    story = painted(game, ["c1"]).story(painted(game))
    counts = [
        ["".join(ElementTree.fromstring(f"<g>{m}</g>").itertext()) for m in beat.marks]
        for beat in story
    ]
    assert [" ".join(filter(str.isdigit, each)) for each in counts] == [
        "2 2 2 2 2 1 0 1",
        "2 2 3 2 2 0 0 1",
        "2 2 3 2 2 0 0 1",
    ]
    assert {len(beat.pieces) for beat in story} == {12}


@pytest.mark.parametrize(
    ("stores", "before", "after", "last_drop"),
    [  # the upper row, the lower row, the stores; the first of the lower row is sown
        (2, [1, 5, 1, 0, 0, 0], [1, 0, 0, 0, 0, 6], [1, 5, 0, 1, 0, 0]),  # a capture
        (2, [0, 0, 6, 0, 0, 0], [1, 1, 1, 2, 0, 1], [1, 1, 1, 2, 0, 1]),  # past the rival's store
        (0, [0, 0, 4, 0], [1, 1, 0, 2], [1, 1, 0, 2]),  # past its own pit, as in Oware
        (0, [0, 0, 1, 0], [1, 0, 0, 0], [1, 0, 0, 0]),  # clockwise
        (0, [0, 0, 2, 0], [2, 0, 0, 0], None),  # no sowing at all
    ],
)
def test_a_sowing_is_shown_only_if_it_explains_the_move(laid, stores, before, after, last_drop):
    shape = laid(f"table.pits([[0, 0]] * 2, stores=[0] * {stores})").spread.board.shape
    assert [None, *sowing(shape, before, after, 2)][-1] == last_drop


@pytest.mark.parametrize("tall", [False, True])
def test_each_seat_has_its_own_pits_and_store_nearest(tall):
    for seat, name in enumerate(["South", "North"]):
        painter = painted(tablier.load(EXAMPLES / "kalah.py"), seat=seat, tall=tall)
        spots, labels = painter.table().spots, painter.scene(None).labels
        lowest = max(spots, key=lambda each: (round(spots[each].y), spots[each].x))
        assert labels[lowest].startswith(f"{name}, {'store' if tall else 'pit'}")


def eights(second):
    """Return a game in which the second seat holds these cards, and draws the last."""
    *held, drawn = second.split()
    first = ["as", "2s", "3s", "4s", "5s", "6s", "kd"]
    dealt = [f"deal-{card}" for pair in zip(first, held, strict=True) for card in pair]
    return [*dealt, "start-qd", "kd", "draw", f"deal-{drawn}"]


@pytest.mark.parametrize("seat", [0, None])
@pytest.mark.parametrize("forgetful", [False, True])
def test_no_picture_word_or_story_tells_one_hidden_hand_from_another(seat, forgetful, tmp_path):
    text = (EXAMPLES / "crazy_eights.py").read_text()
    if forgetful:
        text = text.replace("hand[:] = [HIDDEN] * len(hand)", "pass")
    game = tablier.load(written(tmp_path, text))

    def shown(moves):
        last = painted(game, moves, seat)
        painters = [type(last)(last.known.at(ply)) for ply in range(len(moves) + 1)]
        state = Record(game.start(), tuple(moves)).states()[-1]
        return (
            [(each.table(), pictures.reachable(each)) for each in painters],
            [after.story(before) for before, after in pairwise(painters)],
            state.diagram([] if seat is None else [seat]),
        )

    one = shown(eights("2c 3c 4c 5c 6c 7c 9c 10c"))
    assert one == shown(eights("qh jh 9h 7h 5h 3h ah 2h"))
    assert "?? " * 7 + "??" in one[2]
    assert ("A♠" in one[2]) == (seat == 0)


def test_a_drawn_card_crosses_from_the_stock_to_the_hand():
    game, moves = tablier.load(EXAMPLES / "crazy_eights.py"), eights("2c 3c 4c 5c 6c 7c 9c 10c")
    for seat, face in ((0, "-back"), (1, "-index8")):
        after = painted(game, moves, seat)
        start, end, rest = after.story(painted(game, moves[:-1], seat))
        (one,), (other,) = ([p for p in s.pieces if "flying" in p.kind] for s in (start, end))
        labels, spots = rest.labels, after.table().spots
        heights = {labels[name].split(":")[0]: spot.y for name, spot in spots.items()}
        assert (one.y, other.y) == (heights["Stock"], heights["Player 2, Hand"])
        assert "-back" in one.art and face in other.art


def test_check_mentions_an_open_hand_and_a_board_that_no_move_names(tmp_path):
    more = """
    def hide(self, seat): pass
    def guess(self, random): pass
    def seen(self, move, seat): return move
    def tabletop(self, table): table.hand(0, [self.left + 10]); table.hexes([".."])
    """
    untouched, open_hand = check(tablier.load(stones(tmp_path, more)), games=1).doubts
    assert "Moves are like 1, and spots like a1" in untouched
    assert "never keeps the hand of Player 1 from Player 2" in open_hand


@pytest.mark.parametrize(
    ("lays", "message"),
    [
        ("table.hexagons([])", "no table.hexagons(). Choose from: squares, hexes"),
        ("table.hexes(['.'], edge={})", "table.hexes(rows, pieces=, edges=, tints=, lean=)"),
        ("table.hexes(5)", "a list of rows"),
        ("table.hexes([0, 1])", "a list of rows"),
        ("table.hexes(['.' * 27])", "26 by 26"),
        ("table.hexes(['..', '....'])", "Rows of 2, 4 spots do not fit"),
        ("table.hexes([[0, 2]])", "2 is not a piece"),
        ("table.hexes([[True]])", "True is not a piece"),
        ("table.hexes([['a']], {'b': 0})", "no spot 'b'. It has: a."),
        ("table.hexes([['a', 'A']], {})", "Two spots are named 'A'"),
        ("table.hexes(['..'] * 2, edges={'north': 0})", "It has: top, bottom, left, right."),
        ("table.hexes(['..'] * 2, edges={'top': 'teal'})", "'teal' is not a colour"),
        ("table.hexes(['..'] * 2, edges=['top'])", "edges is a dict"),
        ("table.hexes(['.']); table.pits([[1]])", "one board"),
        ("table.graph({'a': (0, 0), 'b': (0, 0)}, [])", "'a' and 'b' are in the same place"),
        ("table.graph({'a': 3}, [])", "with their places"),
        ("table.graph(['a', 'b'], ['a c'])", "no spot 'c'"),
        ("table.graph(['a', 'b'], ['a', 'b'])", "joins two spots or more"),
        ("table.pits([[1, -1]])", "-1 is not a count"),
        ("table.pits([[1]], stores=3)", "(left, right)"),
        ("table.pits([[1, 1]], names=['a'])", "a name for each pit"),
        ("table.hand(0, ['7h'])", "needs hide()"),
        ("table.cards(['7h'], 'Row')", "takes the zone's name first"),
        ("table.cards('Row', [(7, 'h')])", "(7, 'h') cannot be shown on a card"),
        ("table.cards('Row', [], seat=2)", "2 is not a seat"),
        ("table.cards('Row', range(10**12))", "at most 208"),
        ("table.dice('Roll', [1], touch=[1, 2])", "a list of 1 such words"),
        ("table.value('A', 1); table.value('A', 2)", "laid twice"),
        ("table.track('Way', ['a'], 'b')", "no space 'b'"),
        ("table.track('Way', 'abc', 0)", "its last number, or a list"),
        ("return [['.']]", "has laid nothing"),
    ],
)
def test_a_mistake_gets_one_message_with_its_line_as_the_file_loads(laid, lays, message):
    with pytest.raises(tablier.TablierError) as caught:
        laid(lays)
    assert str(caught.value).startswith("mine.py, line 8: ")
    assert message in str(caught.value).splitlines()[0]


def test_check_finds_a_mistake_that_only_some_positions_have(tmp_path):
    more = """
    def start(self): self.left, self.past = 7, ""
    def play(self, move): self.past += move; self.take(move)
    def tabletop(self, table):
        table.value("Left", self.left)
        table.tokens("Pot", -1 if self.past == "112" else 1)
    """
    (fault,) = check(tablier.load(stones(tmp_path, more)), games=1).faults
    assert fault.problem.startswith("stones.py, line 18: -1 is not a count")


def test_the_terminal_shows_the_shape_of_a_board():
    state = tablier.load(EXAMPLES / "hex.py", size=3).start().play("b2").play("a3")
    assert state.diagram([]).splitlines() == [
        "    3   B   .   .",
        "  2   .   R   .",
        "1   .   .   .",
        "  a   b   c",
        "",
        "Red: top, bottom",
        "Blue: left, right",
    ]
    assert tablier.load(EXAMPLES / "kalah.py", pits=2).start().play("a1").diagram([]).split() == (
        [
            "a2",
            "b2",
            "(",
            "5)",
            "(",
            "5)",
            "North",
            "[",
            "0]",
            "[",
            "1]",
            "South",
            "(",
            "0)",
            "(",
            "5)",
            "a1",
            "b1",
        ]
    )


@pytest.mark.parametrize(
    "lays",
    [
        "table.hexes([['tree'] * 26] * 26)",
        "table.graph({f'spot {n}': (n * n, n % 3) for n in range(30)}, ['spot-1 spot-2'])",
        "table.pits([[100] * 26] * 4, stores=[1, 2])",
        "table.cards('Row', range(200)); table.value('Long', 'word ' * 99)",
    ],
)
def test_a_large_table_still_fits_a_terminal(laid, lays):
    painter = laid(lays)
    assert 0 < max(map(len, painter.game.start().diagram([]).splitlines())) <= 80
    assert ElementTree.fromstring(pictures.picture(painter.table(), painter.scene(None)))


def test_with_nothing_declared_attributes_are_labelled_values(tmp_path):
    more = """
    def start(self):
        self.left, self.heaps, self.open = 7, [3, 4], True
        self.taken = [[5, 6], []][: self.seats]
    """
    game = tablier.load(stones(tmp_path, more))
    assert [*painted(game).scene(None).labels.values()] == [
        "Left: 7",
        "Heaps: 3, 4",
        "Open: yes",
        "Player 1, Taken: 5, 6",
        "Player 2, Taken: \N{EN DASH}",
    ]
    assert game.start().diagram([]).startswith("left: 7\nheaps: 3, 4\nopen: yes\nPlayer 1\n")


def test_a_table_speaks_french(laid):
    with speaking("fr"):
        labels = laid("table.cards('Pli', ['Qh'])").scene(None).labels
    assert "dame de cœur, Pli" in labels.values()


@pytest.mark.parametrize("name", ["hex", "kalah"])
def test_the_heat_map_has_a_spot_for_each_opening(name):
    game = tablier.load(EXAMPLES / f"{name}.py")
    moves = game.start().legal_moves()
    assert spots_of(pictures.reachable(painted(game))) == dict(zip(moves, moves, strict=True))


def test_only_a_game_that_lays_a_table_imports_the_drawing_of_one():
    code = (
        "import sys, tablier, tablier.app.application\n"
        f"tablier.load({str(EXAMPLES / 'tic_tac_toe.py')!r}).start()._repr_svg_()\n"
        "assert not [name for name in sys.modules if 'tabletop' in name]"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
