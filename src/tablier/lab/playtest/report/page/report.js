// Steps through the sample games, and offers the data. Both come packed in the page.

/** @typedef {{size: number[], defs: number, art: number, scene: number[], move: number, say: string}} Frame */
/** @typedef {{parts: string[], games: Frame[][][], downloads: Record<string, string>}} Packed */

/** @type {Record<string, number>} */
const KEYS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {ParentNode} parent @param {string} selector */
const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @returns {Promise<Packed>} */
function unpack() {
  const bytes = Uint8Array.from(atob(all(document, "#packed")[0].textContent ?? ""), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {HTMLElement} image @param {Frame} frame @param {number[]} drawn @param {string[]} parts */
function draw(image, frame, drawn, parts) {
  const body = `<defs>${parts[frame.defs]}</defs>${drawn.map((part) => parts[part]).join("")}`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${frame.size.join(" ")}">${body}</svg>`;
  const address = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  if (image.getAttribute("src") !== address) image.setAttribute("src", address);
}

/** @param {HTMLElement} player @param {Frame[][]} games @param {string[]} parts */
function setUp(player, games, parts) {
  // The table has a picture of its own, as its wood is slow to paint.
  const [stage, table, scene] = all(player, ".stage, .stage img");
  const [count, said] = all(player, "[role=status] > *");
  const slider = /** @type {HTMLInputElement} */ (all(player, "input")[0]);
  const [choices, steps] = [all(player, "[data-sample]"), all(player, "[data-step]")];
  let [frames, at] = [games[0], 0];

  /** @param {number} wanted */
  function show(wanted) {
    const last = frames.length - 1;
    at = Math.min(Math.max(wanted, 0), last);
    const frame = frames[at];
    draw(table, frame, [frame.art], parts);
    draw(scene, frame, frame.scene, parts);
    const skipped = at ? frame.move - frames[at - 1].move - 1 : 0;
    const where = `Move ${frame.move} of ${frames[last].move}`;
    count.textContent = skipped > 0 ? `${where} (${skipped} not drawn)` : where;
    said.textContent = frame.say;
    [slider.max, slider.value, slider.ariaValueText] = [`${last}`, `${at}`, where];
    for (const step of steps) step.ariaDisabled = `${at === (Number(step.dataset.step) < 0 ? 0 : last)}`;
  }

  /** @param {number} chosen @param {number} frame */
  function choose(chosen, frame) {
    frames = games[chosen];
    choices.forEach((choice, number) => (choice.ariaPressed = `${number === chosen}`));
    stage.style.aspectRatio = frames[frames.length - 1].size.join(" / ");
    show(frame);
  }

  choices.forEach((choice, number) => choice.addEventListener("click", () => choose(number, 0)));
  for (const step of steps) step.addEventListener("click", () => show(at + Number(step.dataset.step)));
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  player.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    show(at + KEYS[event.key]);
  });
  choose(0, Infinity);
  player.hidden = false;
}

const { parts, games, downloads } = await unpack();
for (const player of all(document, ".player")) setUp(player, games[Number(player.dataset.variant)], parts);
for (const link of all(document, "[data-download]")) {
  const kind = link.dataset.download ?? "";
  link.setAttribute("href", URL.createObjectURL(new Blob([downloads[kind]])));
}
all(document, ".downloads")[0].hidden = false;

export {};
