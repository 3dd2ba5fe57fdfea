"""All of a browser's matches as one file, and back."""

from tablier import records

from support.serving import Browser, Match

RULED = "\n" + "=-" * 20 + "=\n"


def parts_of(browser):
    parts, skip = [], 0
    while skip is not None:
        parts.append(browser.server.get(f"/api/browser/export?skip={skip}", **browser.headers).json)
        skip = parts[-1]["next"]
    return parts


def file_of(browser):
    return "".join(part["text"] for part in parts_of(browser))


def brought(browser, text):
    """Import a file as the page does, and return whether each match was known."""
    answers = [browser.post("/api/imports?once", part.encode()) for part in text.split(RULED)]
    assert {answer.status for answer in answers} == {201}, answers[0].text
    return [each["known"] for answer in answers for each in answer.json]


def test_every_kind_of_match_moves_to_another_browser_and_back_without_a_copy(server):
    old, new = Browser(server), Browser(server)
    old.create("turnstile", ["human", "human"], ["Ada", "master"]).step()
    old.create("tricala", ["human", "novice"])
    old.create("trictrac", ["human", "human"]).post("resignation", 1)
    old.post("/api/imports", b'[Game "ticgotac"][Event "Club"] pa1?! (pc3) {hm} pb2 1/2-1/2')
    for first in ("pa1", "pb1"):
        line = {"game": "ticgotac", "moves": [first, "pc3"]}
        made = old.post("/api/study/boards", line).json
        old.post(f"/api/study/boards/{made['id']}", line | {"moves": ["pe5"]}, made["owner"])
    (part,) = parts_of(old)
    assert (part["matches"], part["left_out"], len(records.read(part["text"]))) == (6, {}, 8)

    assert brought(new, part["text"]) == [False] * 6
    assert file_of(new) == part["text"]
    assert server.get(f"/api/study/boards/{new.listed()[0]}").json["lines"] == [
        ["pb1", "pc3"],
        ["pe5"],
    ]
    dealt = Match(server, new.listed()[-1], [], None)
    dealt.keys = new.keys(dealt)
    dealt.step()
    assert brought(old, file_of(new)) == [False, *[True] * 5]
    assert len(old.listed()) == 7


def test_a_match_against_a_bot_is_exported_with_its_cards_but_never_a_friends(server):
    host, friend, text = Browser(server), Browser(server), '[Game "turnstile"]'
    shared = host.create("turnstile", ["human", "friend"])
    assert parts_of(host)[0]["matches"] == 0
    friend.join(shared, 1)
    alone = host.create("turnstile", ["human", "random"])
    for browser, count in ((host, 1), (friend, 0)):
        (part,) = parts_of(browser)
        assert part["matches"] == part["text"].count(text) == count
        assert part["left_out"] == {"It is not over, and would show a friend's cards.": 1}
    assert '"random"' in file_of(host)
    host.secret = "a page of another port, which is sent the same cookie"
    assert file_of(host) == ""
    alone.post("resignation", 0), shared.post("resignation", 0)
    assert file_of(friend).count(text) == 1


def test_a_damaged_match_is_left_out_and_named(server):
    browser = Browser(server)
    damaged, _sound = (browser.create("ticgotac", ["human", "human"]) for _each in range(2))
    server.query("UPDATE matches SET setup = '{' WHERE id = ?", damaged.id)
    (part,) = parts_of(browser)
    (reason,) = part["left_out"]
    assert part["matches"] == 1 and "cannot be opened" in reason


def test_more_than_one_import_takes_comes_back_in_parts_that_any_reader_ignores(server):
    old, new = Browser(server), Browser(server)
    small = [f'[Game "ticgotac"][Options "size=3"][Round "{number}"]\n\n' for number in range(503)]
    large = [f'[Game "ticgotac"] pa{rank} {{{RULED}{"long " * 210_000}}}' for rank in (1, 2)]
    for text in ("".join(small[:500]), "".join(small[500:]), *large):
        assert old.post("/api/imports", text.encode()).status == 201
    assert [part["matches"] for part in parts_of(old)] == [500, 4, 1]
    whole = file_of(old)
    read = records.read(whole)
    assert [each.tags.get("Round") for each in read] == [*map(str, range(503)), None, None]
    assert not any("Title" in each.tags or each.marks for each in read)
    assert brought(new, whole) == [False] * 505


def test_a_program_that_imports_a_record_twice_has_it_twice(server):
    browser, text = Browser(server), b'[Game "ticgotac"] pa1'
    made = [browser.post("/api/imports", text).json for _time in range(2)]
    assert len(browser.listed()) == 2 and list(made[0][0]) == ["id", "keys", "owner"]
