// The way to the program behind a page: here, a socket to kmk-mines. The site has its own link.js.

// Returns the function that sends a message.
export function openLink({ onOpen, onNews, onStop }) {
  const socket = new WebSocket(`ws://${location.host}/socket`);
  socket.addEventListener("open", onOpen);
  socket.addEventListener("message", (event) => onNews(JSON.parse(event.data)));
  socket.addEventListener("close", () => onStop());
  return (message) => {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
  };
}
