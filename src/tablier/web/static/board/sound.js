/** Small sounds of wood, glass and cards, made from filtered noise and plain tones. */

/** @typedef {[delay: number, pitch: number, seconds: number, loudness: number, tone?: boolean]} Knock */

/** @type {Record<string, Knock[] | undefined>} */
const SOUNDS = {
  place: [[0, 620, 0.07, 1.4], [0, 190, 0.08, 0.2, true]],
  drop: [[0, 2600, 0.04, 0.5], [0, 1480, 0.07, 0.06, true]],
  slide: [[0, 900, 0.12, 0.35], [0.1, 700, 0.05, 0.9]],
  capture: [[0, 520, 0.08, 1.4], [0.07, 1100, 0.06, 0.9], [0.13, 800, 0.08, 0.7]],
  dice: [[0, 1500, 0.04, 0.8], [0.07, 1900, 0.03, 0.7], [0.16, 1300, 0.04, 0.6], [0.22, 1700, 0.03, 0.4]],
  card: [[0, 4200, 0.09, 0.25]],
  score: [[0, 784, 0.22, 0.07, true], [0.08, 1175, 0.3, 0.06, true]],
  end: [[0, 392, 0.5, 0.08, true], [0.14, 494, 0.5, 0.08, true], [0.28, 587, 0.8, 0.08, true]],
};

/** @type {AudioContext | null} */
let context = null;
/** @type {AudioBuffer | null} */
let noise = null;

/** @param {string | null} name */
export function play(name) {
  // Browsers allow no sound before the first touch, and complain if it is tried.
  if (!name || navigator.userActivation?.hasBeenActive === false) return;
  context ??= new AudioContext();
  void context.resume();
  for (const knock of SOUNDS[name] ?? []) strike(context, knock);
}

/** @param {AudioContext} audio @param {Knock} knock */
function strike(audio, [delay, pitch, seconds, loudness, tone]) {
  if (!noise) {
    noise = audio.createBuffer(1, audio.sampleRate / 4, audio.sampleRate);
    noise.copyToChannel(Float32Array.from({ length: noise.length }, () => Math.random() * 2 - 1), 0);
  }
  const at = audio.currentTime + delay;
  const source = tone
    ? new OscillatorNode(audio, { frequency: pitch })
    : new AudioBufferSourceNode(audio, { buffer: noise });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: pitch, Q: 4 });
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(loudness, at).exponentialRampToValueAtTime(0.001, at + seconds);
  source.connect(filter).connect(fade).connect(audio.destination);
  source.start(at);
  source.stop(at + seconds);
}
