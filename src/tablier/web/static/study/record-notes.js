/** What a record says of its own moves: marks, comments and variations. */

import { word } from "../lib/dom.js";

/** @typedef {{ply: number, text: string, line: string[]}} Note  A variation's line replaces the move before it. */

const CHANCE = -1;

/**
 * Return the sentences and buttons for the position after so many moves. A run of chance's moves is
 * one step, so the notes on all of them come together.
 * @param {Note[]} notes @param {number[]} movers @param {number} ply @param {(note: Note) => void} play
 */
export function notesAt(notes, movers, ply, play) {
  let first = ply;
  while (movers[first - 1] === CHANCE && movers[first - 2] === CHANCE) first -= 1;
  const here = notes.filter((note) => first <= note.ply && note.ply <= ply);
  const variations = here.filter(({ line }) => line.length);
  return {
    sentences: here.map(({ text }, place) => (place ? text : word("recorded", { note: text }))),
    choices: variations.map((note) => ({ caption: word("variation", { move: note.line[0] }), press: () => play(note) })),
  };
}
