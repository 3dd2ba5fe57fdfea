"""Real Chromium on a server of ours. Controls are found by role and name, as people find them."""

import json
import random
import re
import shutil
import time
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser"  # the lightest first
MOST_INPUTS = 3000
PATIENCE_MS = 45_000  # on the static site, a first answer waits for Python to start

# Resolves, once the page waits for its player, to what they can do.
CHOICES = """async (atOnce) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const deadline = Date.now() + %d;
  for (; Date.now() < deadline; await new Promise((resolve) => setTimeout(resolve, 4))) {
    const curtain = all("dialog[open] button");
    if (atOnce && (all("[aria-busy=true]").length || !all(".turn.yours").length)) return [];
    if (!curtain.length && all("[aria-busy=true]").length) continue;
    let buttons = curtain.length ? curtain : all("#choices button");
    // On a small screen, a tip has its turn first.
    if (!curtain.length && buttons[0]?.checkVisibility() === false) {
      buttons = all("#coach-choices :first-child");
    }
    const spots = curtain.length ? [] : all("[role=button].live");
    const centre = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      for (const down of [0.5, 0.2, 0.8]) for (const across of [0.5, 0.2, 0.8]) {
        const point = [x + across * width, y + down * height];
        if (document.elementFromPoint(...point) === element) return point;
      }
      return null;
    };
    const ignoring = [...buttons, ...spots].filter((each) => each.ariaDisabled === "true");
    const stuck = ignoring.some((each) => each.matches("button")) || !spots[ignoring.length];
    if (!atOnce && ignoring.length && stuck) continue;
    const found = [...buttons, ...spots].map((element) => ({
      name: element.ariaLabel ?? element.textContent,
      main: element.classList.contains("main"),
      spot: element.dataset.spot ?? null,
      playable: Boolean(element.getAttribute("aria-description")),
      point: centre(element),
    }));
    if (atOnce || found.length && all(".turn.yours, .turn.over, dialog[open]").length) return found;
  }
  throw new Error("the page offers nothing to do");
}""".replace("%d", str(PATIENCE_MS))

expect.set_options(timeout=PATIENCE_MS)


def chromium():
    """Return how to start the Chromium on PATH, or else Playwright's own."""
    found = next(filter(None, map(shutil.which, CHROMIUMS)), None)
    return {"executable_path": found, "args": ["--disable-gpu"]}


def launch(playwright):
    return playwright.chromium.launch(**chromium())


class Visitor:
    """One browser with its own cookies. It notes errors, and lets no request leave our server."""

    def __init__(self, browser, server, pace="0", **device):
        self.server, self.errors, self.requests = server, [], []
        self.foreseen = []  # patterns, each of one line that Chromium has yet to log
        settings = {"name": "tablier:settings:page", "value": json.dumps({"pace": pace})}
        saved = {"origins": [{"origin": server.address, "localStorage": [settings]}]}
        device.setdefault("viewport", {"width": 960, "height": 600})
        device.setdefault("locale", "en-US")
        self.context = browser.new_context(base_url=server.address, storage_state=saved, **device)
        self.context.set_default_timeout(PATIENCE_MS)
        ours = rf"http://(127\.0\.0\.[12]|localhost):{server.port}/"
        self.context.route(re.compile(f"^(?!{ours})"), self._stray)
        self.page = self.open_page()

    def open_page(self):
        page = self.context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", lambda said: said.type == "error" and self._logged(said.text))
        page.on("request", lambda request: self.requests.append(request.url))
        return page

    def _logged(self, line):
        if meant := next((each for each in self.foreseen if re.search(each, line)), None):
            self.foreseen.remove(meant)
        else:
            self.errors.append(line)

    def _stray(self, route):
        self.errors.append(f"a request to {route.request.url}")
        route.abort()

    def excuse(self, pattern):
        """Forget the lines that Chromium itself logs for a refusal or an outage that was meant.

        A page may show a refusal before its line arrives, so with none yet, one is foreseen.
        """
        others = [error for error in self.errors if not re.search(pattern, error)]
        if others == self.errors:
            self.foreseen.append(pattern)
        self.errors[:] = others

    def cookie(self):
        if not self.context.cookies():
            self.context.request.get("/matches")
        (cookie,) = self.context.cookies()
        return f"{cookie['name']}={cookie['value']}"

    def start(self, game, seats=None, **options):
        """Open a new match that belongs to this browser."""
        match = self.server.create(game, seats, cookie=self.cookie(), **options)
        self.page.goto(f"/match/{match.id}")
        self.choices()
        return match

    def role(self, role, name=None):
        return self.page.get_by_role(role, name=name, exact=True)

    def button(self, name):
        return self.role("button", name)

    def reach(self, selector):
        """Return a control that a small screen keeps in a sheet, having opened that if need be."""
        control = self.page.locator(selector)
        sheet = "moves" if control.evaluate("(it) => !!it.closest('.lists')") else "more"
        opener = self.page.locator(f"#tools [data-sheet={sheet}][aria-expanded=false]")
        if not control.is_visible() and opener.is_visible():
            opener.click()
        return control

    def type_move(self, token):
        if self.page.locator("#typed").evaluate("(it) => !it.checkVisibility()"):
            self.reach("#start-typing").click()
        self.page.locator("#typed").fill(token)
        self.page.keyboard.press("Enter")

    def choices(self):
        return self.page.evaluate(CHOICES)

    def spots(self):
        return [choice for choice in self.choices() if choice["spot"]]

    def click(self, choice):
        self.page.mouse.click(*choice["point"])

    def tap(self, choice):
        self.page.touchscreen.tap(*choice["point"])

    def devtools(self):
        return self.context.new_cdp_session(self.page)

    def double_tap(self, control, apart_ms):
        """Tap twice in one place, whatever has come to lie there meanwhile."""
        expect(control).to_be_enabled()
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        screen, began = self.devtools(), time.time()
        # As with a real finger, each tap carries its own time, however late it is handled.
        for after in (0, apart_ms / 1000):
            self.page.wait_for_timeout(max(began + after - time.time(), 0) * 1000)
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "button": "left", "clickCount": 1, **point}
                screen.send("Input.dispatchMouseEvent", event | {"timestamp": began + after})

    def key(self, choice):
        """Reach a choice with Tab, and with N once on the board, and press Enter."""
        focus = """() => { const { dataset, textContent } = document.activeElement;
            return [dataset.spot ?? null, textContent]; }"""
        for _press in range(300):
            spot, text = self.page.evaluate(focus)
            if spot == choice["spot"] and (spot or text == choice["name"]):
                return self.page.keyboard.press("Enter")
            self.page.keyboard.press("n" if spot and choice["spot"] else "Tab")
        raise AssertionError(f"the keyboard cannot reach {choice}")

    def play_out(self, press, seed=0):
        """Press what the page offers, at random but for the stressed button, to the end."""
        rng = random.Random(seed)
        for _input in range(MOST_INPUTS):
            if not self.press_any(press, rng):
                return
        raise AssertionError("the match did not end")

    def press_any(self, press, rng, wait=True):
        """Press one thing, and return whether there was any but the buttons of a finished match."""
        choices = self.choices() if wait else self.page.evaluate(CHOICES, True)
        if not choices or any(choice["name"] == "Rematch" for choice in choices):
            return False
        visible = [choice for choice in choices if choice["point"]]
        stressed = [choice for choice in visible if choice["main"]]
        spots = [choice for choice in visible if choice["playable"]]
        press(rng.choice((stressed or spots or visible) if rng.random() < 0.9 else visible))
        return True

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def scrolls_sideways(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") > width

    def barriers(self):
        """Return what axe finds serious on the screen as it is: in light, and colours in dark."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text("utf-8"))
        found = []
        for scheme, only in (("dark", {"runOnly": ["color-contrast"]}), ("light", {})):
            self.page.emulate_media(color_scheme=scheme)
            options = {"resultTypes": ["violations"], "preload": False, **only}
            run = "async (options) => (await axe.run(options)).violations"
            found += [
                (self.page.url, scheme, fault["id"], fault["nodes"][0]["html"][:200])
                for fault in self.page.evaluate(run, options)
                if fault["impact"] in ("serious", "critical")
            ]
        return found
