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


@pytest.mark.parametrize("declared", ["tab", "comma", "semicolon", "pipe"])
@pytest.mark.parametrize("used", "\t,;|")
def test_an_export_is_split_as_it_is_written_whatever_it_declares(read, declared, used):
    notes = "".join(f'"{card}"{used}back, or so\n' if used in card else f"{card}{used}back, or so\n" for card in CARDS)
    notes = notes.replace("back, or so", '"back, or so"' if used == "," else "back, or so")
    assert texts(read("statements.txt", f"#separator:{declared}\n#html:false\n{notes}")) == CARDS


def test_an_export_of_fronts_alone_is_not_split_at_its_punctuation(read):
    fronts = ["Sand, grit and 1,000 wasps", "Fish &amp;chips; cold", "Tea, cold"]
    assert texts(read("statements.txt", "#separator:tab\n" + "\n".join(fronts))) == fronts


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
        ("nouns.txt", "1. fig\nplum\n1. kiwi\n\nHave fun!", ['2: "plum"', '5: "Have fun!" is not a card']),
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


@pytest.mark.parametrize(("name", "row"), [("statements.txt", "{}"), ("statements.csv", 'text,notes\n"{}",x')])
@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Gran's <em class='x'>secret</em> gra<B>vy", "Gran's secret gravy"),
        ("Fish &amp; chips &amp;amp; jalape&ntilde;os&#33;", "Fish & chips & jalapeños!"),
        ("<i>Typing</i> &lt;b&gt; by hand", "Typing <b> by hand"),
        ("<li>Ring ring.<br/>Silence.</li>", "Ring ring. Silence."),
        (r"First: wait.\nthen wait again", "First: wait. then wait again"),
        ("*Jaws* and __*Jaws 2*__, **again**, _twice_", "Jaws and Jaws 2, again, twice"),
        (r"[Spam](https://example.com/a) about \_\_\_", "Spam about ___"),
    ],
)
def test_a_card_from_a_web_page_is_the_words_that_were_on_show(read, name, row, written, meant):
    assert texts(read(name, row.format(written))) == [meant]


@pytest.mark.parametrize(
    "content",
    [
        "Try these:\n\n## Home\n1. **Damp towels**\n2. **Cold tea**\n\n## Work\n1. **Long meetings**\n\nEnjoy!",
        "Home\n1. Damp towels\n2. Cold tea\nWork\n1. Long meetings",
        "**Home**\n\n**1.** Damp towels\n\n**2.** Cold tea\n\n**Work**\n\n**3.** Long meetings",
        "Home:\n- Damp towels\n- Cold tea\nWork:\n- Long meetings\n\nWant more? Just ask",
        "Home\n* Damp towels\n* Cold tea\n\nWork\n* Long meetings",
        "Here you go:\n\nDamp towels\nCold tea\nLong meetings",
        "a) Damp towels\nb) Cold tea\nc)\tLong meetings",
        "<h2>Ours</h2>\n<ul>\n  <li>Damp towels</li>\n  <li>Cold tea</li>\n  <li>Long meetings</li>\n</ul>",
        "Column 1\nDamp towels\nCold tea\nLong meetings",
        "prompt\nDamp towels\nCold tea\nLong meetings",
        "who\ttext\nAnn\tDamp towels\nBen\tCold tea\nCy\tLong meetings",
        "| Text |\n|---|\n| Damp towels |\n| Cold tea |\n| Long meetings |",
        '["Damp towels", "Cold tea", "Long <i>meetings</i>"]',
        '{\n"title": "Ours",\n"black": [],\n"white": [{"text": "Damp towels"}, "Cold tea", "Long meetings"]\n}',
        '{"nouns": ["fig"], "statements": ["Damp towels", "Cold tea", "Long meetings"]}',
        '{"text": "Damp towels"}\n{"text": "Cold tea"}\n{"number": null, "text": "Long meetings"}\n',
    ],
)
def test_what_surrounds_the_cards_is_no_card(read, content):
    cards = [(card.number, card.text) for card in read("statements.txt", content)]
    assert cards == [(1, "Damp towels"), (2, "Cold tea"), (3, "Long meetings")]


def test_a_card_that_lost_its_bullet_is_still_a_card(read):
    assert texts(read("nouns.txt", "- fig\nkiwi\n- lime\n- plum\n\npear")) == ["fig", "kiwi", "lime", "plum", "pear"]


@pytest.mark.parametrize("row", ["{}\t{}", "{} - {}", "{}: {}", "- **{}** – {}", "{},{}", "{} ({})"])
@pytest.mark.parametrize("above", ["", "Week 3\n\n", "Term\tDefinition\n"])
def test_a_vocabulary_list_gives_its_terms_as_nouns(read, above, row):
    terms = {"otter": "a furry river animal", "ice cream": "a cold, sweet treat", "yo-yo": "a toy on a string"}
    assert texts(read("nouns.txt", above + "\n".join(row.format(*pair) for pair in terms.items()))) == list(terms)


@pytest.mark.parametrize("opening", ["<a ", "<!--", "<style", "{{c1::", "[sound:", "::"])
def test_a_note_full_of_markup_that_never_closes_is_refused(read, opening):
    with pytest.raises(BadInput, match=r"nouns.txt:3: the card has [\d,]+ characters"):
        read("nouns.txt", "#separator:tab\n#html:true\n{{c1::" + opening * (120_000 // len(opening)))
