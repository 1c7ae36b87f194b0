import pytest

from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode

WORDS = ["café", "Zoë’s “best”", "£5 – €6", "crème brûlée", "Müller", "naïve…", "5€", "20°C", "Œufs à 3€"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_a_short_file_reads_back(encoding):
    for word in WORDS:
        text = f"Wet socks\r\nPaying for {word} at the airport\r\nCold tea\r\n"
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("line", ["Zoë", "café", "Renée", "A for Müller", "say Zoë: B\n"])
def test_a_typed_line_reads_back(encoding, line):
    assert decode(line.encode(encoding)) == line


@pytest.mark.parametrize("word", ["🍕", "½", "Łódź", "冷めたお茶", "Холодный чай"])
def test_utf_8_beyond_the_western_alphabets(word):
    assert decode(f"Wet socks\n{word}\nCold tea".encode()) == f"Wet socks\n{word}\nCold tea"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf_16_may_open_with_any_character(encoding):
    assert decode("• Wet socks\n• Cold tea".encode(encoding)) == "• Wet socks\n• Cold tea"


def test_lines_in_two_encodings_both_read_back():
    assert (
        decode("Zoë at the café\r\n".encode() + "Crème brûlée\r\n".encode("cp1252"))
        == "Zoë at the café\r\nCrème brûlée\r\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("word", [*WORDS, "± ½ ° ¼", "ÅÄÖ", "“CAFÉ”", "«\xa0thé\xa0»", ""])
def test_a_word_or_a_symbol_alone_reads_back(encoding, word):
    for text in (word, f"fig\n{word}\nkiwi\n"):
        assert decode(text.encode(encoding)) == text


def test_a_long_deck_may_mix_encodings():
    lines = "“Zoë”\n".encode() + "20°C\n".encode("cp1252")
    assert decode(lines * 25_000) == "“Zoë”\n20°C\n" * 25_000


@pytest.mark.parametrize(
    ("word", "encoding"),
    [("Холодный чай", "cp1251"), ("κρύο τσάι", "cp1253"), ("café", "mac-roman"), ("Dad’s", "mac-roman")],
)
def test_another_code_page_is_refused_rather_than_garbled(word, encoding):
    with pytest.raises(BadInput, match="save it as plain text in UTF-8"):
        decode(f"Wet socks\nPaying for {word} at the airport\n".encode(encoding))
