/** Runs a Python script in Pyodide: node pyodide.mjs PYODIDE STANDARD_LIBRARY SCRIPT FOLDER */

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [pyodide, stdLibURL, script, folder] = process.argv.slice(2);
const { loadPyodide } = await import(`${pathToFileURL(pyodide)}/pyodide.mjs`);
const env = { XDG_CACHE_HOME: "/mount/app/cache", PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0" };
const python = await loadPyodide({ stdLibURL, env });
python.mountNodeFS("/mount", folder);
python.runPython("import sys; sys.path += ['/mount/app/rest.zip', '/mount/app']");
try {
  await python.runPythonAsync(readFileSync(script, "utf8"));
  await python.globals.get("finished"); // a script's own task, if it has one
} catch (error) {
  console.error(error.message.split("\n").findLast((line) => /^[\w.]+: /.test(line)));
  console.error(error.message);
  process.exit(1);
}
process.exit(0);
