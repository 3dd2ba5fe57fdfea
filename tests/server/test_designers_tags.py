"""What a record of a designer's game says, so that a playtest can count it."""

import random
import re

from tablier.records import links

from support.designing import stones
from support.serving import serving


def tags(text):
    return dict(re.findall(r'(?m)^\[(\w+) "(.*)"\]', text))


def test_a_record_names_its_match_and_its_rules_through_an_import_and_an_edit(tmp_path):
    path = stones(tmp_path)
    with serving(tmp_path, options=[f"--game={path}"]) as server:
        one, other = (server.create("stones", ["human", "human"]) for _each in range(2))
        for match in (one, other):
            match.finish(random.Random(1))
        text, share = one.record(), f"/api/matches/{one.id}/share"
        before = tags(text)
        assert before["MatchId"] != tags(other.record())["MatchId"] and one.id not in text
        assert int(before["MovesMade"]) == len(one.look()["moves"])
        rated = server.post(share, {"opinions": [{"seat": 1, "rating": 3, "remark": " a\nb "}]})
        added = tags(links.text_in(rated.json["fragment"])).items() - before.items()
        assert added == {("Seat1Rating", "3"), ("Seat1Remark", "a b")}
        wrong = {"seat": 2}, {"seat": 0, "rating": 6}, {"seat": 0, "remark": "x" * 1001}
        assert [server.post(share, {"opinions": [e]}).status for e in wrong] == [422, 400, 400]
        (copy,) = server.imported(text)
        assert copy.record() == text
    stones(tmp_path, "title = 'Pebbles'")
    with serving(tmp_path, options=[f"--game={path}"]) as server:
        after = tags(server.get(f"/api/matches/{one.id}/record").text)
        assert after == before
        (copy,) = server.imported(text)
        assert tags(copy.record()) == before
