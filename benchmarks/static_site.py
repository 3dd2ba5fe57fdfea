"""Measures the static site in Chromium, from a file server on loopback. Prints Markdown.

Run `make site dev` first, and keep the machine idle.
"""

import argparse
import gzip
import json
import random
import shutil
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import levels
from playwright.sync_api import Browser, BrowserContext, Frame, Page, sync_playwright

import tablier

SHOWN = "body:not(:has(iframe.coming)) > iframe.shown"
READY = "[aria-busy=false] [aria-description=available], .turn.yours #choices button"
ROUNDS = 5
PAUSE_MS = 250  # a quick player's, between touches
UNANIMATED = """localStorage["tablier:settings:page"] = '{"pace": "0", "tips": "off"}'"""
PYTHON = "const python = await (await import('./python.js')).started;"
# From a finger's lifting until the first frame of the screen on which the board waits for nothing.
TIMING = """() => {
  window.times = [];
  addEventListener("pointerup", ({ timeStamp }) => setTimeout(function look() {
    const waiting = document.querySelector("#board[aria-busy=true]");
    if (waiting) setTimeout(look, 1);
    else requestAnimationFrame(() => times.push(performance.now() - timeStamp));
  }), true);
}"""
OFFERED = """async () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  for (;; await new Promise((resolve) => setTimeout(resolve, 10))) {
    if (all(".turn.over").length) return [];
    if (all("[aria-busy=true], [aria-disabled]").length || !all(".turn.yours").length) continue;
    const spots = all("[aria-description=available]"), stressed = all("#choices .main");
    const found = stressed.length ? stressed : spots.length ? spots : all("#choices button");
    const boxes = found.map((each) => each.getBoundingClientRect());
    if (found.length) return boxes.map((box) => [box.x + box.width / 2, box.y + box.height / 2]);
  }
}"""
HEAP = """
import os
sum(os.path.getsize(f"{at}/{name}") for at, _, names in os.walk("/app") for name in names)
"""


@contextmanager
def hosted(folder: Path) -> Iterator[tuple[str, list[Path]]]:
    """Yield the site's address, and a list that gains each file that is sent."""
    sent: list[Path] = []

    class Files(SimpleHTTPRequestHandler):
        def log_message(self, format: str, *args: Any) -> None:
            pass

        def copyfile(self, source: Any, outputfile: Any) -> None:
            sent.append(Path(source.name))
            super().copyfile(source, outputfile)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/", sent
        server.shutdown()


def weight(files: list[Path]) -> int:
    """Return the bytes that a host which gzips text would have sent."""
    return sum(min(len(data), len(gzip.compress(data))) for data in map(Path.read_bytes, files))


def shown(page: Page) -> Frame:
    frame = page.locator(SHOWN).element_handle().content_frame()
    assert frame
    return frame


def device(browser: Browser, **settings: Any) -> BrowserContext:
    phone: dict[str, Any] = {"viewport": {"width": 390, "height": 720}, "has_touch": True}
    context = browser.new_context(is_mobile=True, **phone, **settings)
    context.add_init_script(UNANIMATED)
    return context


def begin(page: Page, name: str, rival: str) -> Frame:
    seats = ["human", *[rival] * (tablier.load(name).seats - 1)]
    start = """async (body) => {
      const { id } = await (await fetch("/api/matches", { method: "POST", body })).json();
      frameElement.shell.go(`/match/${id}`);
      return id;
    }"""
    match = shown(page).evaluate(start, json.dumps({"game": name, "seats": seats}))
    page.wait_for_url(f"**/{match}")
    return shown(page)


def press(page: Page, frame: Frame, rng: random.Random) -> bool:
    if points := frame.evaluate(OFFERED):
        page.touchscreen.tap(*rng.choice(points))
        page.wait_for_timeout(PAUSE_MS)
    return bool(points)


def first_visit(browser: Browser, address: str, sent: list[Path], name: str) -> tuple[int, float]:
    """Return the bytes and the seconds from Home until the first move can be made."""
    with device(browser) as context:
        page, began = context.new_page(), time.perf_counter()
        sent.clear()
        page.goto(address)
        shown(page).locator(f"a.main[href$='/new/{name}']").click()
        page.wait_for_url("**/new/*")
        shown(page).locator("#seat-1").select_option("expert")
        shown(page).locator("#start").click()
        page.wait_for_url("**/match/*")
        shown(page).locator(READY).first.wait_for(state="attached")
        seconds = time.perf_counter() - began
        return weight([*sent]), seconds


def returning(context: BrowserContext, address: str) -> float:
    with context.new_page() as page:
        began = time.perf_counter()
        page.goto(address, wait_until="commit")
        found = f"""async () => {{
          const page = () => document.querySelector("iframe.shown")?.contentDocument;
          while (!page()?.querySelector("{READY}")) await new Promise((go) => setTimeout(go, 10));
        }}"""
        page.evaluate(found)
        return time.perf_counter() - began


def touches(page: Page, name: str, count: int) -> list[float]:
    times, rng = list[float](), random.Random(1)
    while len(times) < count:
        frame = begin(page, name, "random")
        frame.evaluate(TIMING)
        for _press in range(count - len(times)):
            if not press(page, frame, rng):
                break
        page.wait_for_timeout(200)
        times += frame.evaluate("times")
    return times


def in_thinker(page: Page, code: str) -> Any:
    (thinker,) = (each for each in page.workers if "thinker" in each.url)
    return thinker.evaluate(f"async (code) => {{ {PYTHON} return python.runPython(code); }}", code)


def heap(page: Page) -> float:
    """Return the megabytes of both workers' WebAssembly memory, which never shrinks, and files."""
    both = "python._module.HEAP8.length + python.runPython(code)"
    size = f"async (code) => {{ {PYTHON} return {both}; }}"
    return float(sum(worker.evaluate(size, HEAP) for worker in page.workers)) / 1e6


def speed(page: Page, name: str) -> float:
    """Return the median of paired ratios of `master`'s nodes a second, on one thread."""
    states = levels.positions(tablier.load(name))
    source = Path(levels.__file__).read_text().partition("def lateness")[0]
    in_thinker(page, f"{source}\nstates = positions(tablier.load({name!r}))")
    pairs = (
        in_thinker(page, "nodes_a_second(states, 1)") / levels.nodes_a_second(states, 1)
        for _round in range(ROUNDS)
    )
    return float(statistics.median(pairs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--site", type=Path, default=Path("build/site"))
    parser.add_argument("--touches", type=int, default=100, help="in each game")
    parser.add_argument("--games", nargs="+", default=tablier.names())
    asked = parser.parse_args()
    path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with hosted(asked.site) as (address, sent), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        with device(browser, service_workers="block") as context:
            context.new_page().goto(address, wait_until="networkidle")
        print(f"Home can be read after {weight(sent) / 1e3:.0f} kB.\n")
        print("| Game | First visit | To the first move | Return | Nodes over native", end="")
        print(" | Touch, median | Touch, 99th | Heap |\n| --- |" + " ---: |" * 7)
        for name in asked.games:
            size, seconds = first_visit(browser, address, sent, name)
            with device(browser) as context:
                with context.new_page() as page:
                    page.goto(address)
                    page.locator("html[data-whole]").wait_for(state="attached")
                    times = touches(page, name, asked.touches)
                    frame, rng = begin(page, name, "master"), random.Random(1)
                    while frame.locator("#log li").count() < 8 and press(page, frame, rng):
                        pass
                    frame.evaluate(OFFERED)
                    megabytes, ratio, match = heap(page), speed(page, name), page.url
                again = statistics.median(returning(context, match) for _round in range(ROUNDS))
            cuts = statistics.quantiles(times, n=100, method="inclusive")
            print(f"| {name} | {size / 1e6:.2f} MB | {seconds:.1f} s | {again:.1f} s", end="")
            print(
                f" | {ratio:.2f} | {cuts[49]:.0f} ms | {cuts[98]:.0f} ms | {megabytes:.0f} MB |",
                flush=True,
            )


if __name__ == "__main__":
    main()
