"""install.html: the command's own planning, on a copy of the drive that the page has read.

The page holds the drive, and carries out the changes that `worker` lists. The keymap's code runs
in a third place, `sandbox`, from which only data comes back.
"""
