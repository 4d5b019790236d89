// The page's end of the worker. Each message has one name, and goes to those who listen for it.

const listeners = new Map();
let worker = null;

export function on(name, listener) {
  listeners.set(name, [...(listeners.get(name) ?? []), listener]);
}

function announce(name, value) {
  for (const listener of listeners.get(name) ?? []) listener(value);
}

export function tell(message) {
  worker?.postMessage(JSON.stringify(message));
}

// `name` is that of the program's module in kmk_mines_desktop.site.
export function start(message, name = "worker") {
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
    worker.addEventListener("message", ({ data }) => announce(...Object.entries(JSON.parse(data))[0]));
    worker.addEventListener("error", (event) => announce("failure", event.message ?? "worker.js did not load"));
  }
  tell(message);
  announce("started");
}
