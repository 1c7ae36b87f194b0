import csv
import io
import os
import re
import tracemalloc
import unicodedata

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facilitator.cards import entries, reading
from facilitator.cards.deck import Card, WrenchEffect
from facilitator.cards.reading import load_decks
from facilitator.cli.session import lay_table, new_game
from facilitator.games import catalogue
from facilitator.games.improv.decks import LEAD_INS
from facilitator.plumbing.errors import BadInput

SEEDED = settings(
    derandomize=True, database=None, deadline=None, max_examples=300, suppress_health_check=list(HealthCheck)
)


@pytest.mark.parametrize(
    "lines",
    [
        ["Bank statements", "Wet socks"],
        ["3 seconds on the microwave", "10 items or fewer", "7:30 meetings", "2.5 stars", "5-minute jobs"],
        ["Call, text, repeat", "Text", "Sand; grit"],
        ["1,000 emails", "2,000 more"],
        ["#1 fans", "-ish", "*sigh*", "Rain", "Hail"],
        ['"No offense"', '"Calm down," he said'],
        ["<Bold> & [red]loud[/red]", "=SUM(A1)", "{name} %s $HOME", "Being [silent]"],
        ["Hi, <your name>", "Saying <a word>", "3 < 4 > 2", "Friends who type <3", "Cut&copy", "R&B; AT&T"],
        ["What the f*** is s**t", "2*3*4", "A ____ and a __", "_ or _", "My file_name_here", r"C:\new\notes"],
        ["Tea - without milk", "Rule one: no rules", "Rain (again)"],
        ["Холодный чай", "Κρύο τσάι", "冷めたお茶", "👩\u200d🍳 cooks"],
    ],
)
def test_cards_that_look_like_something_else_stay_cards(read, lines):
    assert [card.text for card in read("statements.txt", "\n".join(lines))] == lines


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("nouns.txt", "7. fig\n142) kiwi"),
        ("nouns.txt", "Fruit\n(7) fig\n#142 - kiwi"),
        ("nouns.txt", "7\tfig\n142\tkiwi"),
        ("nouns.csv", "7;fig\n142;kiwi"),
        ("nouns.csv", "number,text\n７,fig\n１４２,kiwi"),
        ("nouns.csv", "Noun,No.\nfig,007\nkiwi,142.0\n,143\n"),
        ("nouns.csv", ",notes,text,number\n0,ripe,fig,7\n,notes,text,number\n1,,kiwi,142"),
    ],
)
def test_numbers_are_kept(read, name, content):
    assert read(name, content) == (Card(7, "fig"), Card(142, "kiwi"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Monkey Wrenches.csv", "Text;Effect\nMime;SILENT\nSing; Disguise\nHop (twice);none"),
        ("wrenches.csv", "1,Mime,silent\n2,Sing,disguise\n3,Hop (twice)"),
        ("wrenches.txt", "Mime [silent]\nSing (Disguise)\nHop (twice)"),
    ],
)
def test_effects(read, name, content):
    expected = (Card(1, "Mime", WrenchEffect.SILENT), Card(2, "Sing", WrenchEffect.DISGUISE), Card(3, "Hop (twice)"))
    assert read(name, content) == expected


@pytest.mark.parametrize("header", ["text\n", "", "text,notes\n"])
def test_a_quoted_cell_may_span_lines(read, header):
    cards = read("lead-ins.csv", header + '"One\nstormy, ""dark"" night"\nDawn\n')
    assert [card.text for card in cards] == ['One stormy, "dark" night', "Dawn"]


@pytest.mark.parametrize("name", ["nouns.txt", "nouns.csv"])
@pytest.mark.parametrize("content", ["```text\nfig\nkiwi\n```", "sep=;\nfig\nkiwi", "sep=,\ntext\nfig\nkiwi"])
def test_a_code_fence_or_excels_separator_line_is_no_card(read, name, content):
    assert read(name, content) == (Card(1, "fig"), Card(2, "kiwi"))


def test_a_first_card_may_be_the_word_number(read):
    assert read("nouns.csv", "number\nfig") == (Card(1, "number"), Card(2, "fig"))


def test_a_comma_needs_no_quotes_in_a_single_column(read):
    assert read("lead-ins.csv", "text\nWell, well")[0].text == "Well, well"


def test_nothing_is_left_for_a_terminal_to_obey(read):
    (card,) = read("nouns.txt", "\x1b[31mred\x1b[0m \x1b]0;title\x07her\x08\x90\u202ering\u200b\x1b\x1a")
    assert card.text == "red herring"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("nouns.txt", "\n \n", "nouns.txt: there are no cards"),
        ("nouns.txt", "1. fig\n2. kiwi\n2. lime", "nouns.txt:3: number 2 is already used on line 2"),
        ("nouns.txt", "1. fig\nkiwi\n3. lime", 'nouns.txt:2: "kiwi" has no number'),
        ("nouns.txt", "fig\r\n" + "x" * 501, "nouns.txt:2: the card has 501 characters"),
        ("nouns.txt", "fig\r🍕", 'nouns.txt:2: the card "🍕" has no words'),
        ("nouns.txt", "fig\nkiwi".encode("utf-16-le"), "nouns.txt:1: this is not plain text; save it as plain text"),
        ("nouns.txt", "fig".encode("utf-16")[:-1], "save it as plain text"),
        ("nouns.txt", r"{\rtf1 fig}", "nouns.txt:1: this is not plain text"),
        ("nouns.txt", b"fig\nkiwi\0\0\0lime", "nouns.txt:2: this is not plain text"),
        ("nouns.csv", b"PK\x03\x04\x14\0\0\0\x08\0" + bytes(range(256)), "save it as plain text"),
        ("nouns.txt", "<!DOCTYPE html>\n<p>fig", "nouns.txt:1: this is not plain text"),
        ("nouns.txt", 'cards = [\n"fig",\n"kiwi"\n]', 'nouns.txt:1: "cards = [" looks like program code'),
        ("nouns.txt", '// Ours\n{"white": ["fig"]}', "looks like program code"),
        ("nouns.txt", '"fig"\t"a soft sweet fruit"\n"yam"\t"a big hard root"', "has several parts"),
        ("nouns.txt", '["fig",\n"kiwi",\n]', "looks like JSON but is not valid (Expecting value: line 3"),
        ("nouns.txt", '{"black": ["fig"], "white": ["kiwi"]}', 'several lists ("black", "white")'),
        ("nouns.txt", '[{"word": "fig"}]', "holds no list of cards"),
        ("nouns.txt", '["fig", "?"]', "nouns.txt: item 2 of the list: the card"),
        ("nouns.txt", "Animals: walrus, cat\nKitchen: tea pot, ladle", 'nouns.txt:1: "Animals: walrus, cat" has sev'),
        ("nouns.txt", "fig\tfigue\nplum\tprune", 'nouns.txt:1: "fig figue" has several parts'),
        ("statements.txt", "Ann\tWet socks on a walk\nBen\tCold tea", 'statements.txt:1: "Ann Wet socks on a walk" is'),
        ("statements.txt", "id,label\n1,Wet socks\n2,Cold tea", 'statements.txt:1: "id,label" is in columns'),
        ("statements.txt", "- Home\n  - Wet socks\n- Work\n  - Lifts", 'statements.txt:2: "- Wet socks" is in a list'),
        ("statements.csv", "Grumble\nWet socks\nCold tea", 'statements.csv:1: "Grumble" may be a header or a card'),
        ("statements.csv", "What bugs you?\nWet socks\nRain", 'csv:1: "What bugs you?" may be a header or a card'),
        ("nouns.csv", "Thing\nfig\nkiwi", 'nouns.csv:1: "Thing" may be a header or a card'),
        ("nouns.csv", "label\nfig\nkiwi", 'nouns.csv:1: "label" may be a header or a card'),
        ("nouns.csv", "english,french\nfig,figue", 'nouns.csv:1: no column is headed "text"'),
        ("nouns.csv", "\nNumber\n1\n2", 'nouns.csv:2: the only column is headed "Number"'),
        ("nouns.csv", "Fruit\ntext,text\nfig,kiwi", 'nouns.csv:2: more than one column is headed "text"'),
        ("nouns.csv", "number,text\n1,fig, ripe", "nouns.csv:2: the row has more cells than the header"),
        ("nouns.csv", 'number,text\n1,"a\nb"\n2,"fig\n3,kiwi', "nouns.csv:4: the quotes do not pair up"),
        ("nouns.csv", "number,text\n0,fig", 'nouns.csv:2: "0" is not a card number'),
        ("nouns.csv", "number,text\n1.000,fig", 'nouns.csv:2: "1.000" is not a card number'),
        ("nouns.csv", "number,text\n1,fig\nkiwi", 'nouns.csv:3: the row "kiwi" has nothing in the text column'),
        ("wrenches.csv", "text,effect\nMime,\nShout,loud", 'wrenches.csv:3: unknown effect "loud"; use silent'),
        ("wrenches.csv", "text,efect\nMime,silent", 'wrenches.csv:1: a column is headed "efect"'),
        ("wrenches.txt", "Hop\nSing [disguize]", 'wrenches.txt:2: unknown effect "disguize"'),
    ],
)
def test_a_fault_is_named_with_its_file_and_line(read, name, content, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        read(name, content)


def test_limits(read, monkeypatch):
    with pytest.raises(BadInput, match="at most 32 MB"):
        read("nouns.txt", b"x" * (reading.MAX_FILE_BYTES + 1))
    for lines in (250_000, 1_000_000):
        with pytest.raises(BadInput, match=r"nouns\.txt: .*at most 200,000 cards"):
            read("nouns.txt", b"x\n" * lines)
    monkeypatch.setattr(entries, "MAX_CARDS", 3)
    assert len(read("nouns.txt", "a\nb\nc")) == 3
    with pytest.raises(BadInput, match=r"nouns\.txt:4: a deck holds at most 3 cards"):
        read("nouns.txt", "a\nb\nc\nd")


@pytest.mark.parametrize("header", ["", "text\n", "text,notes\n"])
@pytest.mark.parametrize("lines", [1, 8])
def test_a_huge_quoted_cell_is_refused_in_little_memory(read, header, lines):
    content = header + '"' + "\n".join(["wet sock " * (96_000 // lines)] * lines) + '"\n'
    tracemalloc.start()
    with pytest.raises(BadInput, match=r"nouns.csv:\d: .*(characters|too long)"):
        read("nouns.csv", content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50 * len(content)


@pytest.mark.parametrize(
    "name",
    [
        *(
            "LEAD-INS.TXT",
            "Lead_Ins.csv",
            "leadins.txt.txt",
            "Lead ins - Sheet1.csv",
            "Nouns - Lead-ins (1).csv",
        ),
        *("lead-ins - Copy.txt", "Copy of lead-ins.txt", "party_lead_ins_v2.tsv", "PartyLeadIns2026.txt"),
    ],
)
def test_a_folder_replaces_only_the_decks_it_has(folder, bundled, name):
    for file in (name, "notes.txt", "._nouns.txt", "~$nouns.xlsx", "nouns-old.txt", "lead-ins.xlsx"):
        (folder / file).write_text("Once")
    assert load_decks(catalogue.decks(), folder) == {**bundled, LEAD_INS: (Card(1, "Once"),)}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (["notes.txt"], "no decks here"),
        (["nouns.txt", "Nouns.csv"], "hold nouns; keep one"),
        (["Ann - nouns.csv", "Ben - nouns.csv"], "hold nouns; keep one"),
        (["nouns.txt", "ideas for statements.txt"], "if this is a deck, name it statements.txt"),
        (["nouns.txt", "Party - statements.xlsx"], "save it as statements.txt or statements.csv"),
        (["nouns.txt", "statments.txt"], "did you mean statements.txt?"),
        (["nouns.txt", "Wrenches.xlsx"], "save it as wrenches.txt or wrenches.csv"),
    ],
)
def test_a_doubtful_folder_is_refused(folder, files, message):
    for file in files:
        (folder / file).write_text("fig")
    with pytest.raises(BadInput, match=re.escape(message)):
        load_decks(catalogue.decks(), folder)


def test_the_plainest_name_wins(read, folder):
    for file in ("Party - nouns.csv", "more nouns.txt", "nouns.json"):
        (folder / file).write_text("kiwi")
    assert read("nouns.txt", "fig") == (Card(1, "fig"),)


def test_the_folder_must_be_one(folder):
    (folder / "nouns.txt").write_text("fig")
    with pytest.raises(BadInput, match="takes the folder that holds it"):
        load_decks(catalogue.decks(), folder / "nouns.txt")
    with pytest.raises(BadInput, match="cannot read the decks folder"):
        load_decks(catalogue.decks(), folder / "missing")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_rather_than_waited_for(folder):
    os.mkfifo(folder / "nouns.txt")
    with pytest.raises(BadInput, match="not an ordinary file"):
        load_decks(catalogue.decks(), folder)


@pytest.mark.parametrize(
    ("deck", "game", "need"),
    [("statements", "grumpy", 24), ("nouns", "improv", 20), ("lead-ins", "improv", 3), ("wrenches", "improv", 4)],
)
def test_a_deck_must_be_large_enough_for_its_game(read, folder, deck, game, need):
    read(f"{deck}.txt", "\n".join(f"item {number}" for number in range(need)))
    lay_table(new_game(catalogue.make_plan({"game": game, "players": tuple("ABCD")})), 0, folder)
    read(f"{deck}.txt", "\n".join(f"item {number}" for number in range(need - 1)))
    lay_table(
        new_game(catalogue.make_plan({"game": "grumpy" if game == "improv" else "improv", "players": tuple("ABCD")})),
        0,
        folder,
    )
    with pytest.raises(BadInput, match=rf"{deck}\.txt: .* needs {need} {deck} and this deck has {need - 1}"):
        lay_table(new_game(catalogue.make_plan({"game": game, "players": tuple("ABCD")})), 0, folder)


def test_copies_do_not_make_a_deck_larger(read, folder):
    read("statements.txt", "Rain\nRAIN\nHail\n" * 10)
    with pytest.raises(BadInput, match="needs 24 different statements and this deck has 2"):
        lay_table(new_game(catalogue.make_plan({"game": "grumpy", "players": tuple("ABCD")})), 0, folder)


PIECES = ["text", "number", "effect", "silent", "nouns", "fig", "1", "2", "é", "\x1b[", "# ", "- ", "1. ", "\r", "\0"]
PIECES += ['["', '{"text":"', '"}', '"]', "<b>", "&#27;", "&#10;", "\\u001b", "**"]
PIECES += [*'\n\n\n,,;\t|"" []().•\ufeff\u2028']


@SEEDED
@given(
    name=st.sampled_from(["wrenches.txt", "wrenches.csv", "nouns.csv"]),
    header=st.sampled_from([b"", b"text\n", b"number,text,effect\n", b"\xff\xfe"]),
    body=st.binary() | st.lists(st.sampled_from(PIECES), max_size=40).map(lambda parts: "".join(parts).encode()),
)
@pytest.mark.slow
def test_any_bytes_give_sound_cards_or_one_clear_line(read, folder, name, header, body):
    try:
        cards = read(name, header + body)
    except BadInput as error:
        assert name in str(error)
        texts = [str(error)]
    else:
        assert len({card.number for card in cards}) == len(cards) > 0
        texts = [card.text for card in cards]
    finally:
        (folder / name).unlink()
    assert all(text and "Cc" not in map(unicodedata.category, text) for text in texts)


@SEEDED
@given(
    deck=st.dictionaries(
        st.integers(1, 999_999),
        st.text("ab1 ,;|\"'é“#-.", max_size=12).map(lambda text: " ".join(text.split())).filter(entries.has_words),
        min_size=1,
        max_size=6,
    ),
    separator=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ending=st.sampled_from(["\n", "\r\n", "\r"]),
    encoding=st.sampled_from(["utf-8-sig", "utf-16"]),
    step=st.sampled_from([1, -1]),
)
@pytest.mark.slow
def test_whatever_a_spreadsheet_writes_reads_back(read, deck, separator, quoting, ending, encoding, step):
    file = io.StringIO()
    writer = csv.writer(file, delimiter=separator, quoting=quoting, lineterminator=ending)
    writer.writerows(row[::step] for row in [("number", "text"), *deck.items()])
    assert read("nouns.csv", file.getvalue().encode(encoding)) == tuple(Card(*card) for card in deck.items())
