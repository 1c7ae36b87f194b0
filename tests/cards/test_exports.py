"""Files that other programs wrote, and lines that are not cards."""

import pytest

from facilitator.plumbing.errors import BadInput

CARDS = ["I don't do Mondays", "Fish & chips, cold", "My aunt keeps ____ in the shed"]


def texts(cards):
    return [card.text for card in cards]


@pytest.mark.parametrize("name", ["statements.txt", "statements.csv"])
@pytest.mark.parametrize(
    "export",
    [
        "#separator:tab\n#html:true\nI <b>don&#x27;t</b> do Mon<i>days</i>\tback\n"
        '"<div class=""x"">Fish &amp; chips,</div><div>cold</div>"\tback\n'
        "My aunt keeps&nbsp;____<br>in the shed[sound:a.mp3]<style>b {}</style>&#x202e;\t\n",
        "#separator:Semicolon\r\n#html:false\r\n#guid column:1\r\n#notetype column:2\r\n#deck column:3\r\n"
        "#tags column:6\r\nx1;Basic;Party;I don't do Mondays;back;tag\r\n"
        '"#2";Cloze;Party;"Fish & {{c1::chips::food}},\r\ncold";;\r\n\r\n'
        "x3;Basic;Party;My aunt keeps ____ in the shed;;",
        "\ufeff#separator:,\n#columns:Front,Back\nI don't do Mondays,a\n"
        '"Fish & chips, cold",b\nMy aunt keeps ____ in the shed,c\n',
    ],
    ids=["html", "bookkeeping columns", "commas"],
)
def test_a_flash_card_export_gives_its_fronts_as_plain_text(read, name, export, capsys):
    assert texts(read(name, export)) == CARDS
    assert capsys.readouterr().err == ""


def test_an_export_without_html_keeps_its_angle_brackets(read):
    assert texts(read("nouns.txt", "#separator:tab\n#html:false\n<b> &amp; tags\tback")) == ["<b> &amp; tags"]


def test_a_note_with_only_a_picture_on_its_front_is_named(read):
    with pytest.raises(BadInput, match=r"nouns.txt:4: .* no words"):
        read("nouns.txt", '#separator:tab\n#html:true\nfig\tback\n<img src="kiwi.jpg">\tkiwi')


@pytest.mark.parametrize("third", ["Sand, grit and wasps", "Sand; grit", "1,000 emails"])
def test_with_no_header_a_comma_in_a_sentence_is_text(read, third):
    lines = ["Wet socks", "Cold tea", third, "Rain"]
    assert texts(read("statements.csv", "\n".join(lines))) == lines


def test_following_the_advice_on_a_missing_header_loses_no_card(read):
    lines = ["Wet socks", "Cold tea", "Sand,grit", "Rain"]
    with pytest.raises(BadInput, match=r'csv:3: .*as the very first line: just "text"'):
        read("statements.csv", "\n".join(lines))
    assert texts(read("statements.csv", "\n".join(["text", *lines]))) == lines


@pytest.mark.parametrize(
    ("name", "content", "notes"),
    [
        ("nouns.csv", "plum\npear\ntext\nfig\nkiwi", ['1: "plum" is not a card: it stands above', '2: "pear"']),
        ("nouns.txt", "plum\n- fig\n- kiwi", ['1: "plum" is not a card: it is taken for a title']),
        ("nouns.txt", "plum\n1. fig\n2. kiwi", ['1: "plum"']),
        ("nouns.csv", "text,notes\nfig\n,plum\nkiwi", ['3: ",plum" is not a card: nothing is in its text column']),
        ("nouns.csv", "plum\n" * 8 + "text\nfig\nkiwi", ["plum"] * 5 + ["nor are 3 more lines"]),
        ("nouns.txt", "plum\n#separator:tab\nfig\ta\nkiwi\tb", ["plum"]),
        ("nouns.txt", "# Fruit\nMy nouns\n- fig\n- kiwi", []),
        ("nouns.csv", "Nouns,\n,\nnumber,text\n1,fig\n2,kiwi\n3,", []),
    ],
)
def test_a_line_that_is_left_out_is_named_once(read, name, content, notes, capsys):
    for _ in range(2):
        assert texts(read(name, content)) == ["fig", "kiwi"]
    shown = capsys.readouterr().err.splitlines()
    assert len(shown) == len(notes)
    assert all(note in line for note, line in zip(notes, shown, strict=True))
