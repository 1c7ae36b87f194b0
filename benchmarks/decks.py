"""How long 100,000 cards take to load, in each way of saving them, and a file over the limit to be refused.
Then how the time grows with awkward input.

python -m benchmarks.decks
"""

import tempfile
import time
from functools import partial
from pathlib import Path
from random import Random
from timeit import repeat

from facilitator.cards import markup
from facilitator.cards.reading import MAX_FILE_BYTES, load_decks
from facilitator.games import catalogue
from facilitator.games.grumpy.decks import STATEMENTS
from facilitator.plumbing.errors import BadInput
from facilitator.plumbing.text import visible
from facilitator.rules.options import items
from facilitator.speaking.text import sentences
from facilitator.store.piles import shuffled

CARDS = 100_000
FORMS = [
    ("plain list, UTF-8", "txt", "", "{text}\n", "utf-8"),
    ("numbered list, Windows-1252", "txt", "Our statements\r\n\r\n", "{number}. {text}\r\n", "cp1252"),
    ("bulleted list, UTF-16", "txt", "", "• {text}\r\n", "utf-16"),
    ("commas, UTF-8 with a BOM", "csv", "number,text\r\n", '{number},"{text}"\r\n', "utf-8-sig"),
    ("tabs under a title, UTF-16", "txt", "Game night\r\nNumber\tText\r\n", "{number}\t{text}\r\n", "utf-16"),
]
AWKWARD = [
    ("tags that never close", markup.from_html, "<a "),
    ("emphasis that never closes", markup.plain, " **a"),
    ("a pile of accents", visible, "\u0301\u0316"),
    ("spaces in --players", items, " "),
    ("dots in a spoken line", sentences, "."),
]


def main() -> None:
    bundled = [card.text.replace('"', "") for card in load_decks(catalogue.decks(), None)[STATEMENTS]]
    texts = [f"{bundled[index % len(bundled)]} at café {index}" for index in range(CARDS)]
    print(f"{'':30}{'MB':>5}{'load, CPU s':>13}{'shuffle':>9}")
    for name, extension, header, row, encoding in FORMS:
        with tempfile.TemporaryDirectory() as folder:
            rows = (row.format(number=number, text=text) for number, text in enumerate(texts, 1))
            size = Path(folder, f"statements.{extension}").write_bytes((header + "".join(rows)).encode(encoding))
            start = time.process_time()
            decks = load_decks(catalogue.decks(), Path(folder))
            loaded = time.process_time()
            shuffled(decks, Random(0))
            print(f"{name:30}{size / 1e6:5.1f}{loaded - start:13.2f}{time.process_time() - loaded:9.2f}")
            assert [card.text for card in decks[STATEMENTS]] == texts
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "statements.txt").write_bytes(b"x" * (MAX_FILE_BYTES + 1))
        start = time.process_time()
        try:
            load_decks(catalogue.decks(), Path(folder))
        except BadInput:
            print(f"A file over the limit is refused in {time.process_time() - start:.2f} s.")
    print("Time for four times the input, where 4 is linear and 16 quadratic:")
    for name, parse, unit in AWKWARD:
        short, long = (min(repeat(partial(parse, f"a{unit * size}b"), number=1, repeat=5)) for size in (2_000, 8_000))
        print(f"{name:30}{long / short:5.1f}")


if __name__ == "__main__":
    main()
