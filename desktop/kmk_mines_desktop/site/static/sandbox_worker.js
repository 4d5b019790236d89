// Runs rehearsals, inside sandbox.html. It is handed every file and script that it needs.

addEventListener("message", async ({ data: { files, scripts }, ports: [port] }) => {
  const { causeOf, startPython } = await import(scripts["python.js"]);
  try {
    const python = await startPython(files, (name) => import(scripts[name]));
    const sandbox = python.pyimport("kmk_mines_desktop.site.installer.sandbox");
    port.onmessage = ({ data: trial }) => {
      try {
        port.postMessage({ result: sandbox.run_trial(trial) });
      } catch (error) {
        port.postMessage({ failure: causeOf(error) });
      }
    };
    port.postMessage({});
  } catch (error) {
    port.postMessage({ failure: causeOf(error) });
  }
}, { once: true });
