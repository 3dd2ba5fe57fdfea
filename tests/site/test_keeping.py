"""Nothing is lost: to a killed browser, a second tab, a frozen one, or a full disk."""

import os
import signal

import pytest
from playwright.sync_api import expect

from support.browsing import Visitor, chromium
from support.static_site import START_MS


class Profile:
    """Stands for a browser, and keeps what it stores in a folder."""

    def __init__(self, playwright, folder):
        self.playwright, self.folder = playwright, folder

    def new_context(self, storage_state, **settings):
        launch = self.playwright.chromium.launch_persistent_context
        self.context = launch(self.folder, **chromium(), **settings)
        return self.context

    def kill(self):
        tools = self.context.browser.new_browser_cdp_session()
        found = tools.send("SystemInfo.getProcessInfo")["processInfo"]
        (own,) = (each["id"] for each in found if each["type"] == "browser")
        os.killpg(os.getpgid(own), signal.SIGKILL)  # Playwright gives it a group of its own


def moves_shown(visitor):
    return visitor.page.locator("#log li")


def move(visitor, count):
    visitor.place()
    expect(moves_shown(visitor)).to_have_count(count, timeout=START_MS)


def test_a_move_that_was_shown_outlasts_a_killed_browser(visit, playwright, host, tmp_path):
    profile = Profile(playwright, tmp_path)
    visitor = visit(browser=profile)
    path = visitor.begin("ticgotac", ["human", "human"])
    visitor.wait_until_whole()
    move(visitor, 1)
    move(visitor, 2)
    profile.kill()
    host.stop()
    visitor = visit(browser=profile)
    visitor.page.goto("/")
    visitor.role("link", "Continue").click()
    move(visitor, 3)
    assert visitor.ask("GET", path)["ply"] == 3


@pytest.fixture
def tabs(visitor):
    """Two tabs at one match. The first runs the app."""
    path = visitor.begin("ticgotac", ["human", "human"])
    second = visitor.new_tab()
    second.page.goto(visitor.page.url)
    move(second, 1)
    expect(moves_shown(visitor)).to_have_count(1)
    move(visitor, 2)
    expect(moves_shown(second)).to_have_count(2)
    assert second.page.workers == []
    return visitor, second, path


def test_the_second_tab_carries_on_when_the_first_closes(tabs):
    first, second, path = tabs
    first.page.close()
    move(second, 3)
    second.page.reload()
    assert second.ask("GET", path)["ply"] == 3


def test_a_frozen_tab_is_replaced_and_undoes_nothing_when_it_wakes(tabs):
    first, second, path = tabs
    tools = first.context.new_cdp_session(first.page.tab)
    tools.send("Debugger.enable")
    tools.send("Debugger.pause")  # unlike the browser's own freezing, this spares no tab
    second.page.tab.wait_for_event("worker")
    move(second, 3)
    move(second, 4)
    tools.send("Debugger.disable")
    expect(moves_shown(first)).to_have_count(4)
    move(first, 5)
    second.page.close()
    first.page.reload()
    assert first.ask("GET", path)["ply"] == 5


def test_only_the_last_to_open_the_file_may_write_it(visitor, host):
    visitor.page.goto("/matches")
    script = """async (script) => {
      const { KeptFile } = await import(script);
      const [old, recent, later] = [1, 2, 3].map(() => new KeptFile("trial"));
      await old.open();
      const saved = [await old.save(new Uint8Array(100_000).fill(1))];
      await recent.open();
      saved.push(await recent.save(new Uint8Array(40_000).fill(2, 39_000)));
      saved.push(await old.save(new Uint8Array(100_000).fill(3)));
      await later.open();
      return [saved, later.bytes.length, later.bytes[0], later.bytes.at(-1)];
    }"""
    found = visitor.page.evaluate(script, f"{host.root}/device/kept-file.js")
    assert found == [[True, True, False], 40_000, 0, 2]


def test_with_the_storage_full_a_move_is_refused_and_works_once_there_is_room(visitor, host):
    path = visitor.begin("ticgotac", ["human", "human"])
    move(visitor, 1)
    visitor.wait_until_whole()
    tools = visitor.context.new_cdp_session(visitor.page.tab)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.address, "quotaSize": 1})
    visitor.page.wait_for_timeout(31_000)  # for which Chromium trusts the room that it last found
    visitor.place()
    expect(visitor.page.get_by_text("This browser's storage is full").first).to_be_visible()
    visitor.excuse("status of 503")
    assert visitor.ask("GET", path)["ply"] == 1
    tools.send("Storage.overrideQuotaForOrigin", {"origin": host.address})
    move(visitor, 2)
    visitor.page.reload()
    assert visitor.ask("GET", path)["ply"] == 2


@pytest.mark.parametrize("granted", [True, False])
def test_lasting_storage_is_asked_for_and_a_refusal_is_told(visitor, granted):
    answer = f"StorageManager.prototype.persist = async () => (top.asked = true, {granted:d} > 0)"
    visitor.context.add_init_script(answer)
    visitor.begin("ticgotac", ["human", "human"])
    visitor.page.tab.wait_for_function("() => window.asked")
    visitor.page.goto("/matches")
    visitor.page.tab.wait_for_function("() => window.asked")
    expect(visitor.page.get_by_text("has not promised to keep")).to_be_visible(visible=not granted)


def test_export_all_goes_to_a_server_and_back(visit, browser, server):
    def exported(visitor):
        visitor.page.goto("/matches")
        with visitor.page.expect_download() as download:
            visitor.button("Export all").click()
        return download.value.path()

    def imports(visitor, file):
        visitor.page.goto("/matches")
        visitor.button("Import a record").click()
        visitor.page.get_by_label("Choose a file").set_input_files(file)
        visitor.button("Import").click()

    phone, home = visit(), Visitor(browser, server)
    phone.begin("ticgotac", ["human", "human"])
    phone.place()
    expect(phone.page.locator("#log li")).to_have_count(1)
    phone.begin("turnstile", ["human", "human"])
    home.start("tricala")
    imports(home, exported(phone))
    expect(home.page.locator("#outcome p")).to_contain_text(["imported: 2."])
    imports(phone, exported(home))
    expect(phone.page.locator("#outcome p")).to_contain_text(["imported: 1.", "not copied: 2."])
    expect(phone.page.locator(".saved")).to_have_count(3)
    home.context.close()
