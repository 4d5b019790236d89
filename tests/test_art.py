"""What a contributor meets on editing desktop/art."""

import re
import shutil

import pytest

from kmk_mines.shared.catalogue import LANGUAGES, THEMES
from kmk_mines_desktop.monitor.faces import DRAWINGS
from kmk_mines_desktop.paths import ART, MODULE
from kmk_mines_desktop.sheets import build_sheets, look, menu, monitor, pages
from kmk_mines_desktop.sheets.lettering import small_letter


@pytest.fixture
def art(tmp_path, monkeypatch):
    shutil.copytree(ART, tmp_path, dirs_exist_ok=True)
    for module in (look, menu, monitor, pages):
        monkeypatch.setattr(module, "ART", tmp_path)
    monkeypatch.setattr(pages, "pages", pages.pages.__wrapped__)
    return tmp_path


def test_the_data_files_are_not_stale():
    on_disk = {file.name: file.read_bytes() for file in (MODULE / "data").iterdir()}
    assert on_disk == build_sheets(), "run `make sheets`"
    for file, content in monitor.build_monitor_data().items():
        assert file.read_bytes() == content, "run `make sheets`"


def test_the_monitor_has_a_drawing_for_each_picture_and_colours_for_each_theme():
    def read(name):
        return (DRAWINGS.parents[1] / "web/static" / name).read_text("utf-8")

    drawn = set(re.findall(r'<symbol id="(.+?)"', read("pictures.svg") + read("themes.svg")))
    arts = " ".join(face.drawing.art for page in pages.pages().values() for face in page.faces)
    themed = {"closed", "flag", "mine"}
    wanted = {layer.partition("@")[0].replace("/", "-") for layer in arts.split()}
    wanted |= {f"{theme}-{name}" for theme in THEMES for name in themed}
    assert drawn == wanted - themed - {"counter"}
    assert re.findall(r"data-theme=(\w+)", read("game.css")) == list(THEMES[1:])


@pytest.mark.parametrize("language", ["fr-FR", "es-CL", "de-DE"])
def test_a_real_language_lacks_no_word(language):
    english, own = (look.read_toml(ART / f"languages/{n}.toml") for n in (LANGUAGES[0], language))
    assert own.keys() == english.keys() and own["monitor"].keys() == english["monitor"].keys()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Geräumt in {time}", "Geräumt in {Zeit}", "cleared must be a text in quotes, with {time}"),
        ('"Kopiert"', '"Kopiert {"', "copied must be a text in quotes, with no braces"),
        ("copied =", "kopiert =", "has no sentence kopiert"),
    ],
)
def test_a_fault_in_a_sentence_for_the_monitor_is_named(art, old, new, cause):
    file = art / "languages/de-DE.toml"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(ValueError, match=cause):
        monitor.build_monitor_data()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            '"Hilfe"',
            '"Hilfestellung"',
            r"\$help in de-DE: 'Hilfestellung' does not fit on a keycap",
        ),
        ('"Neu"', '"Nochmal"', "'Nochmal' does not fit on a status OLED"),
        ('"St"', '"Stufe"', "does not fit before a number"),
        ('"Verloren"', '"Ganz und gar verloren hast"', "does not fit on a status OLED"),
        ('"Hilfe"', '"地"', "the font has no '地'"),
        ('"Hilfe"', '"{}"', "help must be a text"),
        ('"Hilfe"', "3", "help must be a text"),
        ('"Hilfe"', "Hilfe", "cannot read languages/de-DE.toml"),
        ("help =", "hlep =", "has no word hlep"),
    ],
)
def test_a_fault_in_a_language_is_named(art, old, new, cause):
    file = art / "languages/de-DE.toml"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(ValueError, match=cause):
        pages.pages(language="de-DE")


def test_a_language_saved_by_notepad_builds_the_same(art):
    file = art / "languages/fr-FR.toml"
    before = pages.pages(language="fr-FR")
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    look.read_toml.cache_clear()
    assert pages.pages(language="fr-FR") == before


def test_a_missing_picture_and_an_unlisted_language_are_named(art):
    (art / "themes/ocean/mine.png").unlink()
    with pytest.raises(ValueError, match="ocean has no mine.png"):
        pages.pages("ocean")
    (art / "languages/it-IT.toml").touch()
    with pytest.raises(ValueError, match="add it-IT to the end of LANGUAGES"):
        pages.all_pages()


def test_accents_are_drawn_on_the_oled_capitals_too():
    letters = "EÉÈÊeéèêOÖoöNÑnñCÇcç"
    assert len({small_letter(letter, (6, 10)).tobytes() for letter in letters}) == len(letters)
