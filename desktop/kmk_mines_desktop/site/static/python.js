// Downloads Python and the program, and starts them. The two are apart because the sandbox, which
// starts a Python of its own, can download nothing.

const HOME = "/program";

export async function get(name) {
  const response = await fetch(name).catch(() => {
    throw new Error(`${name} did not arrive`);
  });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  return response;
}

// Each file that `startPython` needs, as a Blob, by name.
export async function download(onProgress = () => {}) {
  const sizes = await (await get("sizes.json")).json();
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  let arrived = 0;

  async function getCounting(name) {
    const counter = new TransformStream({
      transform(chunk, next) {
        arrived += chunk.length;
        onProgress(arrived / total);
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

// `importScript` imports one of the site's scripts by name.
export async function startPython(files, importScript) {
  const [wasm, stdlib, lock, { loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    gunzip(files["python.bin"]),
    gunzip(files["stdlib.bin"]),
    files["pyodide-lock.json"].text(),
    importScript("pyodide.js"),
    importScript("pyodide.asm.js"),
  ]);

  // Pyodide takes these two only from `fetch`, and would wait for ever if the first were damaged.
  if (!WebAssembly.validate(await wasm.arrayBuffer())) throw new Error("this browser is too old for Python");
  self.fetch = async (address) => (String(address).endsWith(".wasm")
    ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
    : new Response(stdlib));
  const indexURL = "file:///"; // It must be an address, but nothing is fetched from it.
  const python = await loadPyodide({ indexURL, createPyodideModule, lockFileContents: lock });

  python.unpackArchive(await files["program.zip"].arrayBuffer(), "zip", { extractDir: HOME });
  python.pyimport("sys").path.insert(0, HOME);
  return python;
}

// A Python error's message is its whole traceback.
export const causeOf = (error) => String(error.message).trim().split("\n").at(-1);
