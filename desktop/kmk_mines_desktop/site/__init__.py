"""`make site`: the commands' pages as static files, with Python in a worker."""
