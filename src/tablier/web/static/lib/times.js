/** Shows the page's times in the reader's own time zone. */

export function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const when = new Date(time.dateTime);
    const today = when.toDateString() === new Date().toDateString();
    time.textContent = when.toLocaleString(
      document.documentElement.lang,
      today ? { timeStyle: "short" } : { dateStyle: "medium" },
    );
  }
}
