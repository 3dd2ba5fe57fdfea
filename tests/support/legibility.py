"""Whether what a page says can be read, and its buttons pressed, on small screens."""

from playwright.sync_api import expect

SIZES = (360, 640), (390, 720), (740, 340)
SCALES = 1, 1.5

# Returns what is wrong with a message, and with everything else that shows beside it.
FAULTS = """async (selector) => {
  await new Promise(requestAnimationFrame);
  const glides = document.getAnimations().filter((each) => each.transitionProperty);
  await Promise.allSettled(glides.map((each) => each.finished));
  const all = (query, within = document) =>
    [...within.querySelectorAll(query)].filter((each) => each.checkVisibility());
  const [faults, dialog] = [[], all("dialog[open]").at(-1)];
  const fault = (what, element) => faults.push(`${what}: ${element.textContent.trim()}`);
  const inside = (inner, outer) => inner.left > outer.left - 1 && inner.right < outer.right + 1
    && inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1;
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  const [message] = all(selector);
  if (!message?.textContent.trim()) return null;
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");

  const [whole, expandable] = [all(".messages.whole").length, all("#read-all").length];
  for (const words of dialog ? [] : all("#card .words")) {
    if (words.scrollWidth > words.clientWidth + 1) fault("too wide", words);
    const box = words.getBoundingClientRect();
    const cut = words.scrollHeight > words.clientHeight + 1;
    if (whole ? cut : !expandable && (cut || !inside(box, screen))) fault("cut short", words);
  }
  const buttons = dialog ? "button, .button" : whole ? "#card button"
    : "#card button, #tools button, #panel button";
  for (const button of all(buttons, dialog ?? document).slice(0, 30)) {
    // A list, a dialog or a card that fills the screen may scroll. Nothing else may.
    if (button.closest("dialog, #panel, .whole, .outcomes")) {
      button.scrollIntoView({ block: "center" });
    }
    const box = button.getBoundingClientRect();
    if (Math.min(box.width, box.height) < 43.9) fault("too small", button);
    if (button.scrollWidth > button.clientWidth + 1) fault("clipped", button);
    if (button.closest(".lists")) continue; // it may be taller than its sheet
    const points = [[0.5, 0.1], [0.5, 0.9], [0.1, 0.5], [0.9, 0.5]].map(([across, down]) =>
      document.elementFromPoint(box.x + across * box.width, box.y + down * box.height));
    if (!inside(box, screen) || points.some((top) => !button.contains(top))) {
      fault("covered", button);
    }
  }
  for (const scrolled of all("dialog, #panel, .whole, .outcomes")) scrolled.scrollTop = 0;
  if (dialog || whole) return faults;
  const board = document.querySelector("#board").getBoundingClientRect();
  if (!inside(board, screen) || Math.min(board.width, board.height) < 180) faults.push("no board");
  for (const spot of all("[data-pointed]")) {
    const { x, y, width, height } = spot.getBoundingClientRect();
    const middle = new DOMRect(x + width / 2, y + height / 2);
    if (!inside(middle, board)) faults.push(`out of view: ${spot.dataset.pointed}`);
  }
  return faults;
}"""
# The board stays busy under a curtain, and while a move waits for a question to be answered.
SETTLED = """async () => {
  const has = (query) => document.querySelector(query);
  for (const end = Date.now() + 60000; has("[aria-busy=true]"); ) {
    if (has("#curtain[open], #coach[data-kind=question]")) return;
    if (Date.now() > end) throw new Error("the page stays busy");
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}"""
SCALE = """(scale) => {
  document.documentElement.style.fontSize = `${100 * scale}%`;
  dispatchEvent(new Event("resize"));
  return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
}"""


class Reader:
    """Looks at each message on every screen, and notes the faults."""

    def __init__(self, visitor, sizes=SIZES):
        self.visitor, self.page, self.sizes = visitor, visitor.page, sizes
        self.faults = []

    def check(self, kind, selector, bring=lambda: None):
        """`bring` shows the message again, if turning the phone puts it away."""
        self.sizes = self.sizes[::-1]  # so as to begin with the screen that the last one ended on
        for size in self.sizes:
            self.visitor.resize(*size)
            for scale in SCALES:
                self.page.evaluate(SCALE, scale)
                self.page.evaluate(SETTLED)
                for _late_redrawing in range(3):
                    bring()
                    expect(self.page.locator(selector).first).to_be_visible()
                    if self.look(kind, selector, size, scale):
                        break
                else:
                    self.faults.append((kind, size, scale, "it does not stay"))
                if (more := self.page.locator("#read-all")).is_visible():
                    more.dispatch_event("click")
                    assert self.look(f"{kind}, in full", selector, size, scale)
                    more.dispatch_event("click")

    def look(self, kind, selector, size, scale):
        """Return whether the message was there."""
        found = self.page.evaluate(FAULTS, selector)
        self.faults += [(kind, size, scale, each) for each in found or ()]
        return found is not None
