"""Works through a lesson or a puzzle in the browser, as a learner who asks to be shown the way."""

from playwright.sync_api import expect

from tablier.coach.exercises.lessons import lesson

# The first thing that the coach points at, by the name that a screen reader would give it.
POINTED = """() => {
  const button = document.querySelector("#choices .pointed");
  if (button) return {name: button.textContent, spot: null};
  const spot = document.querySelector("[data-pointed]")?.dataset.pointed;
  const found = [...document.querySelectorAll("[data-spot]")].find((s) => s.dataset.spot === spot);
  return found ? {name: found.ariaLabel, spot} : null;
}"""
AT_REST = """async () => {
  for (let looks = 0; document.querySelector("[aria-busy=true]"); looks += 1) {
    if (looks > 4000) throw new Error("the page stays busy");
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}"""
MOST_PRESSES = 200


class Learner:
    def __init__(self, visitor, keyboard=False, words=lambda english: english):
        self.visitor, self.page, self.keyboard, self.words = visitor, visitor.page, keyboard, words

    def wait(self):
        self.page.evaluate(AT_REST)

    def press(self, name, spot=None):
        self.wait()
        if self.keyboard:
            self.visitor.key({"name": name, "spot": spot})
        elif spot:  # a spot's middle may lie under another
            self.page.locator(f'[data-spot="{spot}"]').and_(self.visitor.button(name)).focus()
            self.page.keyboard.press("Enter")
        else:
            self.visitor.button(name).first.click()
        self.wait()

    def be_shown(self):
        """Follow the coach's pointing until the question is answered."""
        show = self.words("Show me")
        for _press in range(MOST_PRESSES):
            if not self.visitor.button(show).count():
                return
            self.press(show)
            while pointed := self.page.evaluate(POINTED):
                self.press(**pointed)
        raise AssertionError("the question was never answered")

    def answer(self, step):
        script = step.script
        self.wait()
        expect(self.page.get_by_text(step.question().text, exact=True)).to_be_visible()
        if script.tries:
            self.page.get_by_role("textbox").focus()
            self.page.keyboard.type(f"{script.tries}\n")
        elif script.choice:
            self.press(next(each[0] for each in step.question().choices if each[2]))
        elif script.answers:
            self.be_shown()

    def finish(self, game, each_step=lambda name, answered: None):
        """Go through a whole lesson, and into the match that ends it."""
        self.page.goto(f"/learn/{game}")
        *earlier, last = steps = lesson(game).steps
        for name, step in steps.items():
            self.wait()
            each_step(name, False)
            self.answer(step)
            onward = self.words("Next" if name in earlier else "Play the novice bot")
            expect(self.visitor.button(onward)).to_be_visible()
            self.wait()
            each_step(name, True)
            if name == last:
                return self.visitor.button(onward).press("Enter")
            self.press(onward)
