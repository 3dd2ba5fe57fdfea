/** What the server sends, and how to unpack it. `app/views/packing.py` packs it. */

/**
 * @typedef {[name: string, outline: string, x: number, y: number]} Spot
 * @typedef {{size: [number, number], defs: string, art: string, spots: Spot[], zooms: boolean,
 *   badges: string[]}} Table
 * @typedef {[kind: string, art: string, x: number, y: number]} Piece
 * @typedef {[x: number, y: number, width: number, height: number]} Box
 * @typedef {{send: string[], then: string}} Send
 * @typedef {number | Send} Lead  A number is a scene's place in its frame.
 * @typedef {{pieces: Piece[], marks: string, shades: string, say: string, standings: string[],
 *   notes: Record<string, string[]> | null, focus: Box | null, ms: number,
 *   sound: string | null, waits?: boolean}} Picture
 * @typedef {Picture & {name: string, labels: Record<string, string>, touches: Record<string, Lead>,
 *   buttons: [string, Lead][], main: string | null, cancel: number | null, auto: Send | null,
 *   held: Piece | null}} Scene
 * @typedef {{title: string, name: string, team: string, player: string, stand_in: string}} Seat
 * @typedef {{id: string, game: string, options: object, seat: number | null, seats: Seat[], ply: number,
 *   player: number, position: string, legal: string[], winners: number[] | null,
 *   teams: number[][]}} Status
 * @typedef {{ply: number, seat: number | null, lines: string[]}} Entry  A comment has no seat.
 * @typedef {{pieces: Piece[], marks: string[], labels: Record<string, string>,
 *   notes: Record<string, string[]>}} Pools
 * @typedef {Pools & {scenes: any[], partial: boolean}} Scenes  Only the first, if they are `partial`.
 * @typedef {Scenes & {type: "frame", serial: number, match: Status, headline: string,
 *   result: {verdict: string, ruling: string} | null, series: string[] | null, kept: number,
 *   takebacks: {seat: number, undoes: string}[], covered: {ply: number, chance: boolean} | null,
 *   coach: {on: boolean, agreed: number[], tips: Record<string, string>},
 *   seen: number, log: Entry[], table: Table | null, story: any[], choices?: Scenes}} Frame
 */

/** @param {any} packed @param {Pools} pools @returns {Picture} */
export function unpackPicture(packed, pools) {
  /** @param {number[]} numbers */
  const markup = (numbers) => numbers.map((number) => pools.marks[number]).join("");
  return {
    ...packed,
    pieces: packed.pieces.map((/** @type {number} */ number) => pools.pieces[number]),
    marks: markup(packed.marks),
    shades: markup(packed.shades),
    notes: packed.notes ?? pools.notes,
  };
}

/** Return a frame's scenes, as far as they have come. @param {Frame} frame @returns {Scenes} */
export const scenesOf = (frame) => frame.choices ?? frame;

/** @param {Frame} frame @param {number} place @returns {Scene} */
export function unpackScene(frame, place) {
  const pools = scenesOf(frame);
  const packed = pools.scenes[place];
  return {
    ...packed,
    ...unpackPicture(packed, pools),
    labels: { ...pools.labels, ...packed.labels },
    held: pools.pieces[packed.held] ?? null,
  };
}
