"""What keeps the package easy to live in, beyond the import contracts."""

import ast
import re
from pathlib import Path

import facilitator
from facilitator.games.catalogue import CATALOGUE

PACKAGE = Path(facilitator.__file__).parent
SOURCES = {path.relative_to(PACKAGE): path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}


def test_shared_code_never_names_a_game():
    naming = [
        str(path)
        for path, source in SOURCES.items()
        if path.parts[0] != "games"
        and path.name != "mishearings.py"  # A game's name is misheard like any other word.
        and any(isinstance(node, ast.Constant) and node.value in CATALOGUE for node in ast.walk(ast.parse(source)))
    ]
    assert naming == []


def test_the_views_and_the_replay_name_no_games_pieces():
    pieces = re.compile(r"(?<![a-z])(statement|lead.in|prop|pot|wager|stake|wrench|noun|thrower)(e?s)?(?![a-z])", re.I)
    files = [*(PACKAGE / "views").rglob("*.*"), *(PACKAGE / "room/tape/recording").glob("*.py")]
    texts = [path for path in files if path.suffix not in (".pyc", ".mp4", ".webm")]
    assert [path.name for path in texts if pieces.search(path.read_text("utf-8"))] == []
