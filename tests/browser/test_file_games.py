"""Games from files, played by touch."""

import pytest

from support.browsing import PHONE
from support.designing import EXAMPLES, written
from support.serving import serving

pytestmark = pytest.mark.needs_server

STEPS = """
import tablier
class Steps(tablier.Rules):
    seats = ("Red", "Blue")
    def start(self):
        self.at = ["a1", "c1"]
    def moves(self):
        here = self.at[self.player]
        return [f"{here}-{here[0]}{int(here[1]) + 1}", f"{here}-b3"]
    def play(self, move):
        self.at[self.player] = move[3:]
        if move.endswith("3"):
            self.finish(self.player)
        self.player = 1 - self.player
    def grid(self):
        names = dict(zip(self.at, "RB"))
        return [[names.get(column + row) for column in "abc"] for row in "321"]
"""


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("files")
    paths = [written(folder, STEPS, "steps.py"), *EXAMPLES.glob("*.py")]
    with serving(folder, options=[f"--game={path}" for path in paths]) as server:
        yield server


def test_a_move_is_made_by_touching_the_squares_that_it_names(visit, host):
    visitor = visit(host)
    match = visitor.start("steps", ["human", "random"])
    for square in ("a1", "b3"):
        visitor.click(next(each for each in visitor.spots() if each["spot"] == square))
    assert match.until(lambda seen: seen["winners"])["moves"] == ["a1-b3"]
    assert visitor.barriers() == []


@pytest.mark.parametrize(
    ("name", "options"), [("sealed_bids", {}), ("ticgotac_edge_start", {"size": 3})]
)
def test_a_file_is_played_to_its_end(visit, host, name, options):
    visitor = visit(host)
    match = visitor.start(name, ["human", "novice"], **options)
    visitor.play_out(visitor.click)
    assert match.look()["winners"] is not None


@pytest.mark.parametrize(
    ("name", "options"),
    [("hex", {"size": 3}), ("kalah", {"pits": 3, "seeds": 2}), ("crazy_eights", {})],
)
def test_a_table_is_played_to_its_end_by_touch_on_a_phone(visit, host, name, options):
    visitor, touched = visit(host, **PHONE), []
    match = visitor.start(name, ["human", "random"], **options)
    assert name != "crazy_eights" or visitor.barriers() == []  # once, as it is slow
    visitor.play_out(lambda choice: (touched.append(choice["spot"]), visitor.tap(choice)))
    assert match.look()["winners"] is not None
    assert any(touched)
    assert not visitor.scrolls_sideways()
