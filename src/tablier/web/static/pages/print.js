/** The board to print, under the chosen options. */

import { url } from "../lib/addresses.js";
import { find, valuesOf } from "../lib/dom.js";

const form = find("#printing", HTMLFormElement);

form.addEventListener("change", () => {
  const query = new URLSearchParams(valuesOf("options"));
  find("#sheet", HTMLImageElement).src = url(`/pictures/${form.dataset.game}/print.svg?${query}`);
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  print();
});
