"""`make site`: the pages of `play` and `watch` as static files, with Python in a worker."""
