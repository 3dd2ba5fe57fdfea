"""Playing with the host gone, and moving from one release of the site to the next."""

import json
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

import tablier
from tablier.app.storage import schema

from support.serving import SHORT, eventually
from support.static_site import START_MS, hosting

WAITING = "async () => Boolean((await navigator.serviceWorker.getRegistration()).waiting)"
UPDATE = """async () => {
  const worker = (await (await navigator.serviceWorker.getRegistration()).update()).installing;
  while (worker?.state === "installing") await new Promise((done) => (worker.onstatechange = done));
}"""
STORED = "async (script) => (await import(script)).named('matches')"
READ = """async (name) => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const store = (await result(indexedDB.open(name))).transaction("blocks").objectStore("blocks");
  return [...await new Blob(await result(store.getAll())).bytes()];
}"""


def test_after_one_visit_every_game_is_played_with_the_host_stopped(visitor, host):
    visitor.page.goto("/")
    visitor.wait_until_whole()
    host.stop()
    visitor.page.goto("/rules/trifecta")
    for name, options in SHORT.items():
        seats = ["human", *["expert:nodes=300"] * (tablier.load(name).seats - 1)]
        path = visitor.begin(name, seats, **options)
        visitor.play_out(visitor.click)
        assert visitor.ask("GET", path)["winners"] is not None


def test_it_can_be_installed(visitor):
    visitor.page.goto("/matches")
    found = visitor.devtools().send("Page.getAppManifest")
    manifest, root = json.loads(found["data"]), visitor.server.host.root
    assert found["errors"] == [] and found["manifest"]["startUrl"] == f"{root}/"
    assert manifest["display"] == "standalone"
    for icon in manifest["icons"]:
        width = "async (at) => (await createImageBitmap(await (await fetch(at)).blob())).width"
        assert icon["sizes"].startswith(str(visitor.page.evaluate(width, f"{root}/{icon['src']}")))
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}


@pytest.fixture(scope="module")
def following(tmp_path_factory, built, site_environment):
    """The next release: it has one more migration."""
    folder = tmp_path_factory.mktemp("following")
    copy = shutil.copytree(Path(tablier.__file__).parent, folder / "src" / "tablier")
    with (copy / "app/storage/schema.py").open("a") as file:
        file.write('MIGRATIONS.append(["ALTER TABLE matches ADD COLUMN added TEXT"])\n')
    command = [sys.executable, "-m", "tablier", "site", folder / "site"]
    subprocess.run(command, env=site_environment | {"PYTHONPATH": str(copy.parent)}, check=True)
    return folder / "site"


def test_a_release_arrives_whole_waits_for_the_match_and_migrates_it(visit, built, following):
    def release():
        return tab.locator("html").get_attribute("data-release")

    def stored_version():
        name = tab.evaluate(STORED, f"{host.root}/device/channels.js")
        (database := sqlite3.connect(":memory:")).deserialize(bytes(tab.evaluate(READ, name)))
        return schema.version(database)

    with hosting(built) as host:
        visitor = visit(host)
        tab, path = visitor.page.tab, visitor.begin("ticgotac", ["human", "human"])
        visitor.place()
        visitor.wait_until_whole()
        first, host.folder, host.withheld = release(), following, "tables"
        tab.evaluate(UPDATE)
        assert not tab.evaluate(WAITING)
        host.withheld = None
        tab.evaluate(UPDATE)
        assert tab.evaluate(WAITING)
        host.stop()

        visitor.page.reload()
        visitor.place()
        expect(visitor.page.locator("#log li")).to_have_count(2)
        other = visitor.new_tab()
        other.page.goto("/")
        assert release() == first and stored_version() == len(schema.MIGRATIONS)
        other.page.close()

        visitor.role("link", "Home").click()
        expect(tab.locator("html")).not_to_have_attribute("data-release", first, timeout=START_MS)
        visitor.role("link", "Continue").click(timeout=START_MS)
        visitor.place()
        eventually(lambda: visitor.ask("GET", path)["ply"] == 3)
        assert stored_version() == len(schema.MIGRATIONS) + 1
        assert len(tab.evaluate("caches.keys()")) == 1
