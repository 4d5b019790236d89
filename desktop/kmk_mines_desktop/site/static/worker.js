// Loads Python and the program, then does what the server does: passes messages, and keeps time.

const FRAME_MS = 16;
const DOWNLOAD_SHARE = 0.7; // Of the progress bar. Starting Python takes the rest.
const HOME = "/program";

const early = []; // Messages that come before the program runs.
let program = null;
let hasFailed = false;

const post = (message) => postMessage(JSON.stringify(message));

async function get(name) {
  const response = await fetch(name).catch(() => {
    throw new Error(`${name} did not arrive`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

// Each of the large files as a Blob, by name.
async function download() {
  const sizes = await (await get("sizes.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;

  async function getCounting(name) {
    const counter = new TransformStream({
      transform(chunk, next) {
        arrived += chunk.length;
        post({ loading: DOWNLOAD_SHARE * arrived / total });
        next.enqueue(chunk);
      },
    });
    return [name, await new Response((await get(name)).body.pipeThrough(counter)).blob()];
  }

  return Object.fromEntries(await Promise.all(Object.keys(sizes).map(getCounting)));
}

function gunzip(blob) {
  return new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

async function startPython() {
  const [files, lock, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    download(),
    get("pyodide-lock.json").then((response) => response.text()),
    import("./pyodide.js"),
    import("./pyodide.asm.js"),
  ]);
  const [wasm, stdlib] = await Promise.all([gunzip(files["python.bin"]), gunzip(files["stdlib.bin"])]);

  // Pyodide takes these two only from `fetch`, and would wait for ever if the first were damaged.
  if (!WebAssembly.validate(await wasm.arrayBuffer())) throw new Error("this browser is too old for Python");
  self.fetch = async (address) => (String(address).endsWith(".wasm")
    ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
    : new Response(stdlib));
  const indexURL = new URL(".", location).href;
  const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: lock });
  post({ loading: (1 + DOWNLOAD_SHARE) / 2 });

  python.unpackArchive(await files["program.zip"].arrayBuffer(), "zip", { extractDir: HOME });
  python.pyimport("sys").path.insert(0, HOME);
  return python.pyimport("kmk_mines_desktop.site.worker").Worker((text) => postMessage(text));
}

function fail(error) {
  hasFailed = true;
  console.warn(error);
  post({ failure: String(error.message).trim().split("\n").at(-1) });
}

function guarded(work) {
  try {
    if (!hasFailed) work();
  } catch (error) {
    fail(error);
  }
}

function keepTime() {
  if (!hasFailed) setTimeout(keepTime, FRAME_MS);
  guarded(() => program.frame());
}

addEventListener("message", ({ data }) => {
  if (program) guarded(() => program.receive(data));
  else early.push(data);
});

startPython().then((started) => {
  program = started;
  post({ loading: 0.95 });
  for (const text of early) guarded(() => program.receive(text));
  keepTime();
}, fail);
