// Hands the chosen drive from install.html to setup.html. Only IndexedDB can hold a directory handle.

const outcome = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

async function openStore() {
  const opening = indexedDB.open("kmk-mines");
  opening.onupgradeneeded = () => opening.result.createObjectStore("drive");
  return (await outcome(opening)).transaction("drive", "readwrite").objectStore("drive");
}

// Where storage is blocked, setup.html only has to ask for the drive again.
export async function keepDrive(handle) {
  try {
    const { transaction } = (await openStore()).put(handle, "chosen");
    await new Promise((resolve) => (transaction.oncomplete = transaction.onabort = resolve));
  } catch (error) {
    console.warn(error);
  }
}

// Null unless the page may still write to it.
export async function keptDrive() {
  const handle = await openStore().then((store) => outcome(store.get("chosen"))).catch(() => null);
  return await handle?.queryPermission({ mode: "readwrite" }) === "granted" ? handle : null;
}
