import json
import unicodedata

import pypdfium2
import pytest

from facilitator.cards.reading import load_decks
from facilitator.cli import main
from facilitator.games import catalogue
from facilitator.plumbing.errors import BadInput

TEXTS = ["Wet socks", "Café “music”, all day", "It’s late; 3 alarms"]
PLAIN = "\n".join(TEXTS) + "\n"


def listed(mark, title=""):
    return title + "".join(f"{mark.format(number)}{text}\n" for number, text in enumerate(TEXTS, 1))


def table(separator, header="number,text"):
    rows = [(str(number), f'"{text}"' if separator in text else text) for number, text in enumerate(TEXTS, 1)]
    return "\r\n".join([header.replace(",", separator), *map(separator.join, rows)])


FORMS = {
    "utf-8": ("statements.txt", PLAIN.encode()),
    "utf-8 with a BOM": ("statements.txt", PLAIN.encode("utf-8-sig")),
    "utf-16": ("statements.txt", PLAIN.encode("utf-16")),
    "utf-16 big-endian": ("statements.txt", ("\ufeff" + PLAIN).encode("utf-16-be")),
    "windows-1252": ("statements.txt", PLAIN.encode("cp1252")),
    "two encodings": ("statements.txt", "\n".join(TEXTS[:2]).encode() + f"\n{TEXTS[2]}".encode("cp1252")),
    "decomposed accents": ("statements.txt", unicodedata.normalize("NFD", PLAIN).encode()),
    "crlf": ("statements.txt", PLAIN.replace("\n", "\r\n").encode()),
    "cr": ("statements.txt", PLAIN.replace("\n", "\r").encode()),
    "blank rows": ("statements.txt", ("\n" + PLAIN.replace("\n", " \n\n\t\n")).encode()),
    "numbered": ("statements.txt", listed("{}. ").encode()),
    "numbered under a title": ("statements.txt", listed("{})\t", "Game night\n").encode()),
    "numbered with only a space": ("statements.txt", listed("{} ").encode()),
    "markdown": ("statements.txt", listed("1. ", "# Game night\n\n").encode()),
    "dashes": ("statements.txt", listed("- ", "Game night\n").encode()),
    "bullets": ("statements.txt", listed("•\t").encode("cp1252")),
    "titled": ("statements.txt", listed("", "The Smith family's statements\n\n").encode()),
    "underlined title": ("statements.txt", listed("", "Game night\n==========\n").encode()),
    "commas": ("statements.csv", table(",").encode("utf-8-sig")),
    "semicolons": ("statements.csv", table(";").encode("cp1252")),
    "tabs": ("statements.csv", table("\t").encode()),
    "excel's unicode text": ("statements.txt", table("\t").encode("utf-16")),
    "title above the header": ("statements.csv", table(";", "sep=,\nStatements,\n,\nnumber,text").encode()),
    "upper case": ("STATEMENTS.CSV", table(",", "NUMBER, Text ").encode()),
    "one column": ("Statements.csv", ("Text\n" + PLAIN).encode()),
}


@pytest.fixture
def run(capsys):
    def run_cards(*words):
        assert main.run(["cards", *map(str, words)]) == 0
        return capsys.readouterr()

    return run_cards


def text_of(path):
    pages = pypdfium2.PdfDocument(path.read_bytes())
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.slow
def test_every_saved_form_lists_and_prints(run, folder, tmp_path, form):
    name, content = FORMS[form]
    (folder / name).write_bytes(content)
    lines = run("list", "statements", "--json", "--decks", folder).out.splitlines()
    assert list(map(json.loads, lines)) == [{"number": number, "text": text} for number, text in enumerate(TEXTS, 1)]
    assert run("print", "grumpy", "--out", tmp_path / "set.pdf", "--decks", folder).err == ""
    printed = text_of(tmp_path / "set.pdf")
    assert all(f"{text} {number} " in printed for number, text in enumerate(TEXTS, 1))


def test_a_listing_is_itself_a_deck_file(run, folder, bundled):
    for deck in catalogue.decks():
        (folder / f"{deck}.txt").write_text(run("list", deck).out, encoding="utf-8")
    assert load_decks(catalogue.decks(), folder) == bundled


def test_json_names_a_wrenchs_effect(run):
    assert json.loads(run("list", "wrenches", "--json").out.splitlines()[0])["effect"] == "silent"


@pytest.mark.parametrize(("games", "sheets"), [((), 31), (("grumpy",), 15), (("improv",), 16)])
@pytest.mark.slow
def test_the_bundled_decks_print(run, tmp_path, games, sheets):
    output = run("print", *games, "--out", tmp_path / "set.pdf")
    assert f"{sheets} sheets" in output.out and output.err == ""
    assert len(pypdfium2.PdfDocument((tmp_path / "set.pdf").read_bytes())) == 2 * sheets


@pytest.mark.parametrize(
    ("locale", "option", "width"),
    [("en_US.UTF-8", (), 612), ("en_GB.UTF-8", (), 595), ("C", (), 595), ("fr_CA", ("--paper", "A4"), 595)],
)
def test_the_paper_follows_the_locale(run, read, folder, tmp_path, monkeypatch, locale, option, width):
    monkeypatch.setenv("LC_ALL", locale)
    read("statements.txt", "Rain")
    run("print", "grumpy", "--out", tmp_path / "set.pdf", "--decks", folder, *option)
    assert round(pypdfium2.PdfDocument((tmp_path / "set.pdf").read_bytes())[0].get_width()) == width


def test_a_missing_glyph_is_reported(run, read, folder, tmp_path):
    read("statements.txt", "Rain\nCold 茶")
    warning = run("print", "grumpy", "--out", tmp_path / "set.pdf", "--decks", folder).err
    assert "statements.txt" in warning and "茶 (U+8336)" in warning and "card 2" in warning
    assert "Cold ? 2" in text_of(tmp_path / "set.pdf")


def test_only_a_pdf_is_ever_replaced(run, read, folder):
    read("statements.txt", "Rain")
    for _ in range(2):
        run("print", "grumpy", "--out", folder / "set.pdf", "--decks", folder)
    for out, cause in (("statements.txt", "is not a PDF"), (".", "is not a PDF"), ("no/set.pdf", "cannot write")):
        with pytest.raises(BadInput, match=cause):
            run("print", "grumpy", "--out", folder / out, "--decks", folder)
    assert (folder / "statements.txt").read_text() == "Rain"
    assert sorted(path.name for path in folder.iterdir()) == ["set.pdf", "statements.txt"]


def test_a_deck_too_large_to_print_is_refused(run, read, folder, tmp_path):
    read("nouns.txt", "fig\n" * 3001)
    with pytest.raises(BadInput, match=r"nouns\.txt: 3,001 cards are too many to print"):
        run("print", "--out", tmp_path / "set.pdf", "--decks", folder)
    assert not (tmp_path / "set.pdf").exists()
