// A drive for the picker to return: a real directory handle, from the origin's private file system.
// Files are base64 by path, and a folder is null.

const NAME = "CIRCUITPY";
const storage = () => navigator.storage.getDirectory();
const root = async () => (await storage()).getDirectoryHandle(NAME);
const contentOf = async (file) => new Uint8Array(await (await file.getFile()).arrayBuffer()).toBase64();
const untouched = { createWritable: FileSystemFileHandle.prototype.createWritable }; // These are not logged.
const making = (method, folder, name) => untouched[method].call(folder, name, { create: true });

async function put(files, top) {
  for (const [path, content] of Object.entries(files)) {
    const names = path.split("/");
    const name = content === null ? null : names.pop();
    let folder = top;
    for (const inner of names) folder = await making("getDirectoryHandle", folder, inner);
    if (name === null) continue;
    const stream = await untouched.createWritable.call(await making("getFileHandle", folder, name));
    await stream.write(Uint8Array.fromBase64(content));
    await stream.close();
  }
}

async function contents(folder, prefix = "") {
  const found = await Promise.all((await Array.fromAsync(folder)).map(async ([name, handle]) => (
    handle.kind === "file"
      ? { [prefix + name]: await contentOf(handle) }
      : { [prefix + name]: null, ...await contents(handle, `${prefix}${name}/`) })));
  return Object.assign({}, ...found);
}

const drive = {
  unplug: async () => untouched.removeEntry.call(await storage(), NAME, { recursive: true }),
  put: async (files) => put(files, await root()),
  contents: async () => contents(await root()),
  log: [], // Each change that the page has made: its kind, its path and any content.
  mishap: null, // A kind and a path, and what happens once, right after that change.

  async plugIn(files) {
    await drive.unplug().catch(() => {});
    await put(files, await making("getDirectoryHandle", await storage(), NAME));
    Object.assign(drive, { log: [], mishap: null });
  },
};

async function note(kind, handle, name, content) {
  const path = [...await (await root()).resolve(handle), ...(name ? [name] : [])].join("/");
  drive.log.push([kind, path, content]);
  const [when, where, happen] = drive.mishap ?? [];
  if (when !== kind || where !== path) return;
  drive.mishap = null;
  await happen();
}

function follow(method, kind, isAChange) {
  const original = (untouched[method] = FileSystemDirectoryHandle.prototype[method]);
  FileSystemDirectoryHandle.prototype[method] = async function (name, options) {
    const result = await original.call(this, name, options);
    if (isAChange(options)) await note(kind, this, name, null);
    return result;
  };
}

follow("getDirectoryHandle", "folder", (options) => options?.create);
follow("getFileHandle", "create", (options) => options?.create);
follow("removeEntry", "remove", () => true);

FileSystemFileHandle.prototype.createWritable = async function () {
  const stream = await untouched.createWritable.call(this);
  const close = stream.close.bind(stream);
  stream.close = async () => {
    await close();
    await note("write", this, null, await contentOf(this));
  };
  return stream;
};

window.fakeDrive = drive;
window.showDirectoryPicker = root;
