"""Sheets of paper: pieces laid out with cut marks, each back behind its front."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from reportlab.lib.colors import black, gray
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from facilitator.cards.printing.lettering import REGULAR, label

WIDTH, HEIGHT = 186 * mm, 250 * mm
"""What is drawn on. It fits both A4 and Letter, so a set is the same size on either."""

Face = Callable[[Canvas], None]
"""Draws one side of a piece, with the origin at its lower left corner."""


class Piece(NamedTuple):
    front: Face
    back: Face | None


@dataclass(frozen=True)
class Grid:
    columns: int
    rows: int
    width: float
    """Of one piece, in points."""
    height: float


class Sheets:
    """Adds pages in pairs, so that the whole file prints on both sides in one go, flipped on the long edge."""

    def __init__(self, canvas: Canvas, paper: tuple[float, float]) -> None:
        self._canvas = canvas
        self._paper = paper
        self._game = ""

    def begin(self, game: str) -> None:
        self._game = game
        self._bookmark(game, level=0)

    def whole(self, title: str, piece: Piece) -> None:
        """A sheet that is not cut."""
        self._bookmark(title, level=1)
        for face in piece:
            with self._centred(WIDTH, HEIGHT):
                if face:
                    face(self._canvas)
            self._canvas.showPage()

    def cut(self, title: str, grid: Grid, pieces: Sequence[Piece]) -> None:
        self._bookmark(title, level=1)
        each = grid.columns * grid.rows
        starts = range(0, len(pieces), each)
        for sheet, start in enumerate(starts, 1):
            caption = f"{self._game}  ·  {title}  ·  sheet {sheet} of {len(starts)}"
            self._side(grid, [piece.front for piece in pieces[start : start + each]], caption, front=True)
            self._side(grid, [piece.back for piece in pieces[start : start + each]], f"{caption}, back", front=False)

    def _side(self, grid: Grid, faces: list[Face | None], caption: str, *, front: bool) -> None:
        canvas = self._canvas
        with self._centred(grid.columns * grid.width, grid.rows * grid.height):
            for index, face in enumerate(faces):
                row, column = divmod(index, grid.columns)
                # Turning the sheet over swaps left and right.
                column = column if front else grid.columns - 1 - column
                if face:
                    with placed(canvas, column * grid.width, (grid.rows - 1 - row) * grid.height):
                        face(canvas)
            # No printer lines its two sides up exactly, so only one says where to cut.
            if front:
                self._cut_marks(grid, rows_used=-(-len(faces) // grid.columns))
            label(canvas, caption, grid.columns * grid.width / 2, grid.rows * grid.height + 7.5 * mm, 7, gray, REGULAR)
        canvas.showPage()

    def _cut_marks(self, grid: Grid, rows_used: int) -> None:
        canvas = self._canvas
        xs = [column * grid.width for column in range(grid.columns + 1)]
        ys = [(grid.rows - row) * grid.height for row in range(rows_used + 1)]
        near, far, arm = 1.5 * mm, 5.5 * mm, 0.8 * mm
        canvas.setLineWidth(0.4)
        canvas.setStrokeColor(black)
        for x in xs:
            canvas.lines([(x, ys[0] + near, x, ys[0] + far), (x, ys[-1] - near, x, ys[-1] - far)])
        for y in ys:
            canvas.lines([(-near, y, -far, y), (xs[-1] + near, y, xs[-1] + far, y)])
        # The first cuts take the margins' marks away; these crosses guide the rest.
        canvas.setStrokeColor(gray)
        for x in xs:
            for y in ys:
                canvas.lines([(x - arm, y, x + arm, y), (x, y - arm, x, y + arm)])

    def _centred(self, width: float, height: float) -> AbstractContextManager[None]:
        return placed(self._canvas, (self._paper[0] - width) / 2, (self._paper[1] - height) / 2)

    def _bookmark(self, title: str, level: int) -> None:
        key = f"{self._game}/{title}"
        self._canvas.bookmarkPage(key)
        self._canvas.addOutlineEntry(title, key, level)


@contextmanager
def placed(canvas: Canvas, x: float, y: float, scale: float = 1, angle: float = 0) -> Iterator[None]:
    canvas.saveState()
    canvas.translate(x, y)
    canvas.rotate(angle)
    canvas.scale(scale, scale)
    yield
    canvas.restoreState()
