import pytest

from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import decode, visible

WORDS = ["café", "Zoë’s “best”", "£5 – €6", "crème brûlée", "Müller", "naïve…", "5€", "20°C", "Œufs à 3€", "aquí"]
WORDS += ["± ½ ° ¼", "ÅÄÖ", "“CAFÉ”", "«\xa0thé\xa0»", "voilà", "R&amp;B", ""]
BEYOND_THE_WEST = ["🍕", "Łódź", "冷めたお茶！", "Холодный чай", "한국"]


def lines(data):
    return [visible(line) for line in decode(data).splitlines()]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("word", WORDS)
def test_a_typed_word_or_a_short_file_reads_back(encoding, word):
    assert visible(decode(word.encode(encoding))) == word
    assert lines(f"fig\r\nPaying for {word} here\r\n".encode(encoding)) == ["fig", f"Paying for {word} here"]


@pytest.mark.parametrize("word", WORDS + BEYOND_THE_WEST)
def test_utf_8_reads_back_with_or_without_a_line_of_windows_1252(word):
    assert lines(f"{word}\n".encode()) == [word]
    assert lines(f"{word}\n".encode("utf-8-sig") + "Crème\n".encode("cp1252")) == [word, "Crème"]


def test_excels_csv_for_macintosh():
    assert lines("café\rDad’s".encode("mac-roman")) == ["café", "Dad’s"]


def test_a_file_that_is_cut_short_is_refused():
    with pytest.raises(BadInput, match="save it as plain text in UTF-8"):
        decode("fig".encode("utf-16")[:-1])
