"""One game in Firefox and one in WebKitGTK, as Debian builds them."""

import json
import os
import shutil
import subprocess
import sysconfig
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from websockets.sync.client import connect

from support.browsing import Visitor
from support.serving import eventually
from support.static_site import SHOWN, START_MS

# Both drivers run a script in the tab, and from there in the frame that it shows.
IN_FRAME = f"""async ([argument, patience]) => {{
  const shown = () => document.querySelector("body:not(:has(iframe.coming)) > {SHOWN}");
  for (const end = Date.now() + patience; !shown(); ) {{
    await new Promise((resolve) => setTimeout(resolve, 50));
    if (Date.now() > end) throw new Error(document.body.innerText.slice(-300));
  }}
  return await (SCRIPT)(shown().contentDocument, argument);
}}"""


class Tab:
    """As much of a page as `Visitor.play_out` uses."""

    def __init__(self, goto, run, click):
        self.goto, self._run, self.mouse = goto, run, SimpleNamespace(click=click)

    def evaluate(self, script, argument=None):
        within = f"(document, argument) => ({script})(argument)"
        return self._run(IN_FRAME.replace("SCRIPT", within), [argument, 2 * START_MS])


@contextmanager
def firefox(folder):
    """Debian has no driver for it, but it speaks WebDriver BiDi itself."""

    def ask(method, **params):
        socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(socket.recv(3 * START_MS / 1000))
        assert answer["type"] == "success", answer
        return answer["result"]

    def run(script, argument):
        code = f"({script})({json.dumps(argument)}).then((found) => JSON.stringify(found ?? null))"
        found = ask("script.evaluate", expression=code, target=tab, awaitPromise=True)
        assert found["type"] == "success", found
        return json.loads(found["result"]["value"])

    def click(x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        ask(
            "input.performActions", **tab, actions=[{"type": "pointer", "id": "", "actions": steps}]
        )

    def goto(url):
        ask("browsingContext.navigate", **tab, url=url, wait="interactive")

    path = shutil.which("firefox-esr") or shutil.which("firefox")
    command = [path, "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as browser:
        try:
            address = next(line.split()[-1] for line in browser.stderr if " ws://" in line)
            with connect(f"{address}/session", proxy=None, ping_interval=None) as socket:
                ask("session.new", capabilities={})
                tab = {"context": ask("browsingContext.getTree")["contexts"][0]["context"]}
                yield Tab(goto, run, click)
        finally:
            browser.terminate()


@contextmanager
def webkit(folder):
    def run(script, argument):
        return driver.execute_script(f"return ({script})(arguments[0])", argument)

    def click(x, y):
        actions = ActionBuilder(driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    options = webdriver.WebKitGTKOptions()
    libraries = Path("/usr/lib", sysconfig.get_config_var("MULTIARCH"))
    options.binary_location = str(max(libraries.glob("webkit*/MiniBrowser")))
    options.add_argument("--automation")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1200x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as screen:
        try:
            number = screen.stdout.readline().decode().strip()
            display = {"DISPLAY": f":{number}", "HOME": str(folder)}
            path = shutil.which("WebKitWebDriver")
            service = webdriver.WebKitGTKService(path, env=os.environ | display)
            with webdriver.WebKitGTK(options, service) as driver:
                driver.set_script_timeout(3 * START_MS / 1000)
                yield Tab(driver.get, run, click)
        finally:
            screen.terminate()


@pytest.mark.parametrize("browsing", [firefox, webkit])
def test_a_game_is_played_against_a_bot_and_kept(tmp_path, host, browsing):
    def press(selector):
        middle = """(selector) => {
          const found = document.querySelector(selector);
          found?.scrollIntoView({ block: "center" });
          const box = found?.getBoundingClientRect();
          return box && [box.x + box.width / 2, box.y + box.height / 2];
        }"""
        tab.mouse.click(*eventually(lambda: tab.evaluate(middle, selector)))

    def text():
        return tab.evaluate("() => document.body.innerText")

    with browsing(tmp_path) as tab:
        visitor = Visitor.__new__(Visitor)
        visitor.page = tab
        tab.goto(f"{host.root}/")
        press("a.main[href$='/new/ticgotac']")
        press("#setup:has(#seat-1) #start")
        eventually(lambda: tab.evaluate("() => Boolean(document.querySelector('.turn.yours'))"))
        visitor.play_out(visitor.click)
        tab.goto(f"{host.root}/matches")
        assert "Novice bot" in text() and "Review" in text()
