"""A working keymap with Mines. Choose the keyboard in settings.toml."""

# On a desktop this file hides Python's own `code` module, so importing it must do nothing.
if __name__ == "__main__":
    from kmk.keys import KC

    from boards import build_keyboard
    from kmk_mines import Mines

    keyboard = build_keyboard()

    if keyboard.name != "split72":
        keyboard.keymap[0][41] = KC.HYPR  # The outer right thumb key, in place of AltGr.

    keyboard.modules.append(Mines())
    keyboard.go()
