/** Inside a worker: the first message brings Python, and each later one is a call to it. */

/** @type {(name: string, json: string, file: Uint8Array | undefined, report: (share: number) => void) => string} */
let answer;

addEventListener("message", async ({ data }) => {
  try {
    postMessage({ reply: await (data.parts ? start(data) : call(data)) });
  } catch (error) {
    const unfit = error instanceof SyntaxError || error instanceof WebAssembly.CompileError;
    postMessage({ crashed: String(error), unfit });
  }
});

/** @param {{ module: WebAssembly.Module, parts: Record<string, Blob>, lock: string }} message */
async function start({ module, parts, lock }) {
  const holdForLife = () => new Promise(() => postMessage({ heard: true }));
  navigator.locks?.request(lock, holdForLife).catch(() => {});
  const python = await boot(module, parts);
  answer = python.pyimport("shutthebox.device.calls").answer;
  if (parts.numpy) python.pyimport("shutthebox.host.requests.coach");
}

/** @param {{ name: string, json: string, file?: Blob }} message */
async function call({ name, json, file }) {
  postMessage({ heard: false });
  const bytes = file && new Uint8Array(await file.arrayBuffer());
  return answer(name, json, bytes, (share) => postMessage({ share }));
}

/**
 * Starts Pyodide from the given parts, so that it fetches nothing.
 * @param {WebAssembly.Module} module
 * @param {Record<string, Blob>} parts
 */
async function boot(module, { loader, glue, lock, library, game, numpy }) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    [loader, glue].map(
      (script) => import(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))),
    ),
  );
  const indexURL = new URL(".", location.href).href;
  const options = { createPyodideModule, indexURL, lockFileContents: await lock.text() };
  const python = await new Promise((resolve, reject) => {
    // Pyodide cannot be given its library or module, and would swallow a failure to instantiate.
    globalThis.fetch = async () => new Response(library);
    WebAssembly.instantiateStreaming = (_, imports) => {
      const made = WebAssembly.instantiate(module, imports);
      made.catch(reject);
      return made.then((instance) => ({ module, instance }));
    };
    loadPyodide(options).then(resolve, reject);
  });
  python.FS.writeFile("/game.zip", new Uint8Array(await game.arrayBuffer()), { canOwn: true });
  python.runPython("import sys; sys.path += ['/game.zip', '/numpy']");
  if (numpy) python.unpackArchive(await numpy.arrayBuffer(), "zip", { extractDir: "/numpy" });
  return python;
}
