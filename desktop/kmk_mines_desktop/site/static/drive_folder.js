// The drive, through the directory handle that the owner has chosen. A browser writes a file beside
// the old one and swaps it in on closing, so a file that exists is either old or new at any time.

const MOST_FILES = 4000;
const MOST_BYTES = 32 << 20;
const THE_COMPUTERS_OWN = /^([.$]|System Volume Information$)/; // Folders in the root.

export const CAN_WRITE_DRIVES = Boolean(window.showDirectoryPicker && Uint8Array.fromBase64);

// Its message is a whole explanation for the owner.
export class Trouble extends Error {}

const sidecarOf = (path) => path.replace(/[^/]+$/, "._$&"); // macOS adds one for each file.
const isMissing = (error) => error.name === "NotFoundError";
const unlessMissing = (error) => (isMissing(error) ? null : Promise.reject(error));
const contentOf = async (file) => new Uint8Array(await file.arrayBuffer()).toBase64();

// The whole drive: its name, its folders, and its files as base64.
export async function readDrive(root) {
  const folders = [];
  const found = [];
  let size = 0;

  async function list(folder, prefix) {
    for await (const [name, handle] of folder) {
      if (handle.kind === "file") {
        const file = await handle.getFile();
        found.push([prefix + name, file]);
        size += file.size;
      } else if (prefix || !THE_COMPUTERS_OWN.test(name)) {
        folders.push(prefix + name);
        await list(handle, `${prefix}${name}/`);
      }
      if (found.length + folders.length > MOST_FILES || size > MOST_BYTES) {
        throw new Trouble(`${root.name} holds too much to be a CIRCUITPY drive. Choose the keyboard's own drive.`);
      }
    }
  }

  await list(root, "");
  const files = await Promise.all(found.map(async ([path, file]) => [path, await contentOf(file)]));
  return { name: root.name, folders, files: Object.fromEntries(files) };
}

// Makes the changes in order, and calls `onStep` before each. They were planned on `snapshot`.
export async function changeDrive(root, snapshot, changes, onStep) {
  if (await root.requestPermission({ mode: "readwrite" }) !== "granted") {
    throw new DOMException("", "NotAllowedError");
  }
  await navigator.locks.request("kmk-mines drive", async () => { // Another tab may be writing.
    const known = new Map(Object.entries(snapshot.files));
    requireUnchanged(known, new Map(Object.entries((await readDrive(root)).files)));
    for (const [done, change] of changes.entries()) {
      onStep(change, done);
      await (change.content === null ? remove : write)(root, known, change);
    }
  });
}

// This also tells the other half's drive from the one that was read.
function requireUnchanged(known, now) {
  const paths = [...known.keys(), ...now.keys()].filter((path) => !/(^|\/)\.(_|DS_Store)/.test(path));
  const changed = paths.find((path) => known.get(path) !== now.get(path));
  if (changed) throw hasChanged(changed);
}

const hasChanged = (path) => new Trouble(`${path} has changed since it was read, and is left as it is now.`);

async function locate(root, path, create = false) {
  const names = path.split("/");
  const name = names.pop();
  let folder = root;
  for (const inner of names) folder = await folder.getDirectoryHandle(inner, { create });
  return [folder, name];
}

async function read(root, path) {
  const [folder, name] = await locate(root, path);
  return contentOf(await (await folder.getFileHandle(name)).getFile());
}

async function removeIfThere(root, path) {
  await locate(root, path).then(([folder, name]) => folder.removeEntry(name)).catch(unlessMissing);
}

async function requireAsKnown(root, known, path) {
  if (await read(root, path).catch(unlessMissing) === (known.get(path) ?? null)) return;
  await root.keys().next(); // If the whole drive has gone, that is the better explanation.
  throw hasChanged(path);
}

async function write(root, known, { path, content }) {
  await requireAsKnown(root, known, path);
  const [folder, name] = await locate(root, path, true);
  const file = await folder.getFileHandle(name, { create: true });
  let stream;
  try {
    stream = await file.createWritable();
    await stream.write(Uint8Array.fromBase64(content));
    await stream.close();
  } catch (error) {
    await stream?.abort().catch(() => {});
    if (!known.has(path)) await folder.removeEntry(name).catch(() => {});
    throw error;
  }
  if (await read(root, path) !== content) {
    throw new Trouble(
      `${path} does not read back as it was written, so the drive may be faulty. Copy your files off it.`);
  }
  known.set(path, content);
  for (let above = path; above; above = above.replace(/\/?[^/]+$/, "")) {
    if (!known.has(sidecarOf(above))) await removeIfThere(root, sidecarOf(above));
  }
}

async function remove(root, known, { path }) {
  const inside = [...known.keys()].filter((file) => `${file}/`.startsWith(`${path}/`));
  for (const file of inside) await requireAsKnown(root, known, file);
  const [folder, name] = await locate(root, path);
  await folder.removeEntry(name, { recursive: true });
  await removeIfThere(root, sidecarOf(path));
  for (const file of [...inside, sidecarOf(path)]) known.delete(file);
}

// What went wrong with the drive, in words.
export function explain(error, ifFull = "") {
  if (error instanceof Trouble) return error.message;
  return {
    QuotaExceededError: `The drive is full. ${ifFull}`.trim(),
    NotFoundError: "The drive has gone: it was unplugged or ejected, or the keyboard restarted. Plug it in again.",
    NotAllowedError: "The browser was refused permission to use the drive. Allow it when the browser asks.",
    NoModificationAllowedError: "The drive is read-only. A boot.py, or a fault in its file system, can do that.",
  }[error.name] ?? `The browser cannot use the drive (${error.name}: ${error.message}).`;
}

// Null if the owner chose none.
export async function chooseDrive(mode) {
  return showDirectoryPicker({ id: "circuitpy", mode }).catch((error) => (
    error.name === "AbortError" ? null : Promise.reject(error)));
}

// macOS 14.0 to 14.3 can corrupt a small drive. Returns whether the owner wants to go on.
export async function mayWrite() {
  const { platform, platformVersion } = await navigator.userAgentData?.getHighEntropyValues(["platformVersion"]) ?? {};
  return platform !== "macOS" || !/^14\.[0-3](\.|$)/.test(platformVersion) || confirm(
    `macOS ${platformVersion} can corrupt a drive this small. Upgrade to 14.4 or later, or remount it as `
    + "github.com/adafruit/circuitpython/issues/8449 shows. Nothing is written yet. Have you remounted it?");
}
