"""Where the two lines go, in keymaps as people write and save them."""

import codecs
import re

import pytest

from kmk_mines_desktop.drive.keymap import Unsure, add_lines, remove_lines

from .drives import KEYMAP

IMPORT, APPEND = "from kmk_mines import Mines\n", "keyboard.modules.append(Mines())\n"

# <I> and <A> mark where the import and the append belong.
PLACES = [
    "<I>import kb\nkeyboard = kb.make()\n<A>keyboard.go()",
    '"""Mine."""\nfrom __future__ import annotations\n<I>import kb\n<A>keyboard.go()\n',
    "import sys\nsys.path.append('/x')\n<I>import kb\n<A>keyboard.go(\n  hid_type=1)\n",
    "<I>try:\n  import kb\nexcept OSError:\n  pass\n<A>keyboard.go()\n",
    "<I>import kb\ndef main():\n  # keyboard.go()\n  <A>  keyboard.go()  # é\nmain()\n",
    "<I>import kb\ntext = '''\nkeyboard.go()\n'''\n<A>keyboard.go()\n",
    "<I>import kb\nif a:\n\tb = 1\n        <A>        keyboard.go()\n",
    "<I>import pog\nif a:\n Helper().go()\nelse:\n import keymap\n <A> keyboard.go()\n",
    "<I>import kb\n\x0c\n# \u2028\n<A>keyboard.go()\n",
]
SAVED_AS = {
    "plain": lambda text: text,
    "crlf": lambda text: text.replace(b"\n", b"\r\n"),
    "cr": lambda text: text.replace(b"\n", b"\r"),
    "mark": lambda text: codecs.BOM_UTF8 + text,
    "latin-1": lambda text: text.replace("é".encode(), b"\xe9"),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("marked", PLACES)
def test_the_lines_go_in_and_come_out_and_no_other_byte_changes(marked, save):
    before = save(re.sub(r"<I>| *<A>", "", marked).encode())
    after = save(marked.replace("<I>", IMPORT).replace("<A>", APPEND).encode())
    assert add_lines(before) == after
    assert remove_lines(after) == before


def test_the_keyboard_may_have_any_name():
    assert b"\nkb.sofle.modules.append(Mines())\n" in add_lines(b"import kb\nkb.sofle.go()")


def test_an_import_that_is_there_is_not_repeated():
    assert add_lines(IMPORT.encode() + KEYMAP).count(b"import Mines") == 1


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        (b"import my_keymap\n", "does not call"),
        (b"import kb\nif a:\n  k.go()\nelse:\n  k.go(1)\n", "lines 3 and 5"),
        (b"import kb\nwhile True:\n  k.go()\n", "loop"),
        (b"import kb\nif a: k.go()\n", "shares line 2"),
        (b"import kb\nif a: \\\n  k.go()\n", "shares line 3"),
        (b"import kb; k.go()\n", "shares line 1"),
        (b"import kb\nclass Mines: pass\nk.go()\n", "the name Mines"),
        (b"import kb\nk.go(\n", "syntax error"),
        ("import kb\nk.go()\n".encode("utf-16"), "UTF-16"),
    ],
)
def test_where_the_place_is_not_certain_it_says_why(source, reason):
    with pytest.raises(Unsure, match=reason):
        add_lines(source)


@pytest.mark.parametrize(
    "use",
    ["k.modules = [Layers(), Mines()]", "a = 1; k.modules.append(Mines())", "if a:\n " + APPEND],
)
def test_lines_that_hold_more_than_mines_are_not_taken_out(use):
    with pytest.raises(Unsure):
        remove_lines(f"{IMPORT}{use}\nk.go()".encode())
