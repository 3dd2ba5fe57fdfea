/** Starts Python with Tablier in it, in either worker. */

import { ROOT } from "./channels.js";

/** @param {string} name */
export async function fetched(name) {
  const response = await fetch(new URL(name, ROOT));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

/** @param {any} python @param {ArrayBuffer} archive */
export function unpack(python, archive) {
  python.runPython(`
def unpack(archive):
    import io, zipfile
    from compression import zstd
    zipfile.ZipFile(io.BytesIO(zstd.decompress(archive.to_bytes()))).extractall("/app")
unpack`)(archive);
}

/** @type {Promise<any>} */
export const started = (async () => {
  const indexURL = new URL("python/", ROOT).href;
  const starting = import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) =>
    loadPyodide({ indexURL, env: { XDG_CACHE_HOME: "/app/cache", PYTHONDONTWRITEBYTECODE: "1" }, stderr: console.warn }));
  const [python, archive] = await Promise.all([starting, fetched("python/tablier.zip.zst")]);
  unpack(python, archive);
  python.runPython("import gc, sys; gc.disable(); sys.path += ['/app/rest.zip', '/app']");
  python.pyimport("tablier.site.device.guests").admit("/app/guests");
  return python;
})();
started.catch(() => {}); // it may fail before any message has come, and is reported once one has

/** What has been imported stays, so collecting it would only slow the start. @param {any} python */
export const settle = (python) => python.runPython("gc.freeze(); gc.enable()");
