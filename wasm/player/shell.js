// The outside of engine/worker.js. The build fills in the two "@" strings.
//
// The file is both a module worker and a classic script. A sandboxed page may start no worker
// from a URL, and on a server without CORS it may fetch nothing, but it may always run a script.
{
  /** @param {string} pack */
  // biome-ignore lint/correctness/noUnusedFunctionParameters: the bundle uses it
  const run = (pack) => {
    "@bundle";
  };
  const pack = "@pack";

  if (typeof document === "undefined") {
    run(pack);
  } else {
    Object.assign(document.currentScript, {
      startWorker() {
        // A module worker cannot start from a blob there, and Pyodide refuses a classic one.
        const source = encodeURIComponent(`onmessage = (event) => (${run})(event.data)`);
        const worker = new Worker(`data:text/javascript,${source}`, { type: "module" });
        worker.postMessage(pack);
        return worker;
      },
    });
  }
}
