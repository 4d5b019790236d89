"""The game on a monitor. `watch`, `play` and the site share it, and it reads only frames."""
