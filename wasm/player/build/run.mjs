/**
 * `node run.mjs SCRIPT FOLDER [--as-library]` runs a Python script in Pyodide. FOLDER is mounted
 * at /stage or, as in the worker, in place of the whole standard library.
 */

import { readFileSync } from "node:fs";
import { devNull } from "node:os";
import { loadPyodide } from "pyodide";

const [script, folder, asLibrary] = process.argv.slice(2);
const mount = asLibrary ? "/lib/python3.14" : "/stage";

try {
  const pyodide = await loadPyodide({
    env: {
      PYTHONPATH: "/lib/python3.14",
      PYTHONDONTWRITEBYTECODE: "1",
      PYTHONOPTIMIZE: "2",
      // Sets are then compiled in the same order every time.
      PYTHONHASHSEED: "0",
      // Columns for tracebacks would be a sixth of the bytecode.
      PYTHONNODEBUGRANGES: "1",
    },
    stdLibURL: asLibrary && devNull,
    async fsInit(fs) {
      fs.mkdirTree(mount);
      fs.mount(fs.filesystems.NODEFS, { root: folder }, mount);
    },
  });
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  // Left to Node, the report would quote a megabyte of minified source.
  console.error(String(error));
  process.exit(1);
}
