"""`tablier site`, as an installed wheel has it."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.designing import EXAMPLES, written
from support.processes import run
from support.static_site import hosting, unpacked

CHECKOUT = Path(__file__).parents[2]
GAMES = [EXAMPLES / f"{name}.py" for name in ("sealed_bids", "ticgotac_edge_start", "kalah")]


@pytest.fixture
def site(site_environment):
    """Runs the command from the wheel that `make test` installed."""

    def build(*arguments):
        python = CHECKOUT / "build/checked/venv/bin/python"
        command = [python, "-m", "tablier", "site", *arguments]
        environment = {k: v for k, v in site_environment.items() if k != "PYTHONPATH"}
        return subprocess.run(command, env=environment, capture_output=True, text=True, cwd="/")

    return build


def test_a_designers_games_are_played_there_and_the_folders_own_files_stay(site, visit, tmp_path):
    (tmp_path / "CNAME").write_text("games.example.org")
    (tmp_path / "old.html").write_text("")
    (tmp_path / "tablier-site.json").write_text(json.dumps({"files": ["old.html", "../outside"]}))
    ran = site(tmp_path, "--url=https://games.example.org", *(f"--game={path}" for path in GAMES))
    assert (ran.returncode, ran.stderr) == (0, "")
    assert (tmp_path / "CNAME").exists() and not (tmp_path / "old.html").exists()
    page = (tmp_path / "new/sealed_bids/index.html").read_text()
    (preview,) = re.findall(r'og:image" content="https://games.example.org/([^"]+)', page)
    assert (tmp_path / preview).read_bytes().startswith(b"\x89PNG")
    with hosting(tmp_path) as host:
        visitor = visit(host)
        visitor.page.goto("/new/sealed_bids")
        visitor.button("Start").click()
        visitor.page.wait_for_url("/match/*")
        visitor.play_out(visitor.click)
        expect(visitor.button("Rematch")).to_be_visible()
        path = visitor.begin("ticgotac_edge_start", ["human", "expert"], size=3)
        visitor.play_out(visitor.click)
        assert visitor.ask("GET", path)["winners"] is not None
        visitor.begin("kalah", ["human", "novice"], pits=3, seeds=2)
        visitor.play_out(visitor.click)
        visitor.button("Rate this game").click()
        visitor.role("radio", "4").click()
        visitor.page.locator("#remark").fill("Too short")
        visitor.button("Make the link").click()
        expect(link := visitor.page.locator("#rating-link input")).not_to_have_value("")
        sent = link.input_value()
    asked = "--bot random --games 4 --proof 0 --review 0 --jobs 1 --json -o pits=3 -o seeds=2"
    report = run("playtest", GAMES[2], "--records", sent, *asked.split()).stdout
    (version,) = json.loads(report)["people"]["versions"]
    assert "Too short" in str(version["remarks"])


def test_a_game_that_needs_what_the_browser_lacks_gets_one_line(site, tmp_path):
    game = written(
        tmp_path, GAMES[0].read_text().replace("import tablier", "import numpy, tablier")
    )
    ran = site(tmp_path / "site", f"--game={game}")
    assert ran.returncode and ran.stderr.count("\n") == 1 and "numpy" in ran.stderr
    assert not (tmp_path / "site").exists()


def test_it_ships_each_licence_and_names_no_folder_of_this_computer(built, tmp_path):
    unpacked(built, tmp_path)
    notices = (built / "licences.html").read_text().lower()
    shipped = {path.name.split(".")[0] for path in (tmp_path / "app").iterdir()}
    for name in shipped - {"cache", "rest", "tablier-0"} | {"pyodide", "python", "sqlite"}:
        pattern = rf"<summary>{name.replace('_', '.')}[^<]*</summary>\s*<pre>[^<]{{200}}"
        assert re.search(pattern, notices), name
    for path in filter(Path.is_file, [*built.rglob("*"), *tmp_path.rglob("*")]):
        for folder in (CHECKOUT, Path(sys.base_prefix, "include"), "tablier-site-"):
            assert str(folder).encode() not in path.read_bytes(), path
