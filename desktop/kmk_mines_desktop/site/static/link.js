// The way to the program behind a page: on the site, to a worker. It replaces the server's link.js.

import { on, tell } from "./program.js";

const bar = document.getElementById("loading");
document.getElementById("no-scripts").remove();

// Returns the function that sends a message.
export function openLink({ onOpen, onNews, onStop }) {
  on("started", () => {
    if (!bar.hidden) onNews({ advice: "Loading Python, which runs the keyboard's own code…" });
    onOpen();
  });
  on("loading", (share) => (bar.value = share));
  on("news", (news) => {
    bar.hidden = true;
    onNews(news);
  });
  on("failure", (cause) => {
    bar.hidden = true;
    onStop(`The page has stopped: ${cause}. Reload it to try again.`);
  });
  return (message) => tell({ message });
}
