// What the site adds to the page of a real keyboard: the port, and the stored results.

import { offerToConnect } from "./connect_button.js";
import { start, tell } from "./program.js";
import { Stored } from "./stored.js";

if (offerToConnect("watch")) {
  start({ watch: true });
  tell({ results: new Stored("results").read() });
}
