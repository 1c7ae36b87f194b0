"""Colours and drawings. Each drawing fills a circle of radius 1 about the origin: place and scale it with `placed`."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from reportlab.lib.colors import Color, HexColor, white
from reportlab.pdfgen.canvas import Canvas

from facilitator.cards.printing.lettering import Box
from facilitator.cards.printing.sheets import placed

INK = HexColor("#22252e")
BRICK = HexColor("#b23a2a")
MUSTARD = HexColor("#f4b92f")
CREAM = HexColor("#fdf5e1")
TEAL = HexColor("#0d7f83")
PLUM = HexColor("#62379a")
ORANGE = HexColor("#dd5a12")
_SKIN = HexColor("#f6cba5")
_NOSE = HexColor("#ea9c80")


def panel(canvas: Canvas, box: Box, radius: float, fill: Color | None, edge: Color | None = None) -> None:
    canvas.setFillColor(fill or white)
    canvas.setStrokeColor(edge or white)
    canvas.setLineWidth(1.3)
    canvas.roundRect(*box, radius, stroke=int(edge is not None), fill=int(fill is not None))


def banded(canvas: Canvas, box: Box, radius: float, band: float, colour: Color) -> None:
    """A white panel with a coloured edge and a band across its top."""
    panel(canvas, box, radius, colour, colour)
    canvas.setFillColor(white)
    canvas.roundRect(box.x + 0.6, box.y + 0.6, box.width - 1.2, box.height - band, radius - 0.6, stroke=0, fill=1)


def disc(canvas: Canvas, x: float, y: float, radius: float, colour: Color) -> None:
    canvas.setFillColor(colour)
    canvas.circle(x, y, radius, stroke=0, fill=1)


def sunburst(canvas: Canvas, box: Box, radius: float, colour: Color, x: float, y: float) -> None:
    """A panel with rays from a point."""
    canvas.saveState()
    outline = canvas.beginPath()
    outline.roundRect(*box, radius)
    canvas.clipPath(outline, stroke=0)
    panel(canvas, box, radius, colour)
    canvas.setFillColor(tint(colour, 0.12))
    for angle in range(0, 360, 20):
        with placed(canvas, x, y, box.width + box.height, angle):
            _polygon(canvas, [(0, 0), (1, -0.087), (1, 0.087)])
    canvas.restoreState()


def tint(colour: Color, whiteness: float) -> Color:
    red, green, blue = (part + (1 - part) * whiteness for part in colour.rgb())
    return Color(red, green, blue)


def grump(canvas: Canvas) -> None:
    """The grumpy old man himself."""
    canvas.setStrokeColor(INK)
    canvas.setLineWidth(0.04)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    for side in (-1, 1):
        canvas.setFillColor(white)
        for x, y in ((0.62, 0.5), (0.76, 0.34), (0.76, 0.16)):
            canvas.circle(side * x, y, 0.17, fill=1)
        canvas.setFillColor(_SKIN)
        canvas.circle(side * 0.76, -0.1, 0.17, fill=1)
    canvas.ellipse(-0.72, -0.95, 0.72, 0.92, fill=1)
    for half, y in ((0.2, 0.68), (0.3, 0.55)):
        canvas.bezier(-half, y, -0.1, y + 0.05, 0.1, y + 0.05, half, y)
    canvas.bezier(-0.2, -0.72, -0.1, -0.58, 0.1, -0.58, 0.2, -0.72)
    for side in (-1, 1):
        canvas.saveState()
        canvas.scale(side, 1)
        disc(canvas, 0.29, 0.06, 0.07, INK)
        canvas.bezier(0.24, -0.08, 0.32, -0.12, 0.42, -0.1, 0.48, -0.02)
        canvas.setFillColor(white)
        _polygon(canvas, [(0.08, 0.08), (0.58, 0.22), (0.62, 0.42), (0.08, 0.24)], stroke=1)
        whiskers = canvas.beginPath()
        whiskers.moveTo(0, -0.22)
        whiskers.curveTo(0.35, -0.16, 0.56, -0.38, 0.54, -0.68)
        whiskers.curveTo(0.36, -0.56, 0.14, -0.56, 0, -0.44)
        canvas.drawPath(whiskers, fill=1)
        canvas.restoreState()
    canvas.setFillColor(_NOSE)
    canvas.ellipse(-0.17, -0.33, 0.17, -0.01, fill=1)


def bubble(canvas: Canvas) -> None:
    canvas.roundRect(-0.95, -0.45, 1.9, 1.25, 0.4, stroke=0, fill=1)
    _polygon(canvas, [(-0.45, -0.4), (-0.62, -0.9), (0.1, -0.4)])


def wrench(canvas: Canvas) -> None:
    with placed(canvas, 0, 0, angle=45):
        canvas.roundRect(-1, -0.14, 1.4, 0.28, 0.14, stroke=0, fill=1)
        _polygon(canvas, [*_arc(0.6, 0, 0.44, 25, 335), (0.58, -0.186), (0.48, 0), (0.58, 0.186)])


def hourglass(canvas: Canvas) -> None:
    for side in (-1, 1):
        canvas.roundRect(-0.62, side * 0.82 - 0.08, 1.24, 0.16, 0.08, stroke=0, fill=1)
        glass = canvas.beginPath()
        glass.moveTo(-0.5, side * 0.66)
        glass.curveTo(-0.5, side * 0.2, -0.08, side * 0.2, -0.08, -side * 0.01)
        glass.lineTo(0.08, -side * 0.01)
        glass.curveTo(0.08, side * 0.2, 0.5, side * 0.2, 0.5, side * 0.66)
        canvas.drawPath(glass, stroke=0, fill=1)


def star(canvas: Canvas) -> None:
    _polygon(canvas, [_polar(90 + 36 * step, 0.45 if step % 2 else 1.05) for step in range(10)])


def _polar(degrees: float, radius: float) -> tuple[float, float]:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def _arc(x: float, y: float, radius: float, start: float, end: float) -> list[tuple[float, float]]:
    points = (_polar(start + (end - start) * step / 40, radius) for step in range(41))
    return [(x + across, y + up) for across, up in points]


def _polygon(canvas: Canvas, points: Sequence[tuple[float, float]], stroke: int = 0) -> None:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    path.close()
    canvas.drawPath(path, stroke=stroke, fill=1)


def _shape(*points: tuple[float, float]) -> Callable[[Canvas], None]:
    return lambda canvas: _polygon(canvas, points)


def _cross(canvas: Canvas) -> None:
    canvas.rect(-0.85, -0.27, 1.7, 0.54, stroke=0, fill=1)
    canvas.rect(-0.27, -0.85, 0.54, 1.7, stroke=0, fill=1)


def draw(canvas: Canvas, drawing: Callable[[Canvas], None], x: float, y: float, radius: float, colour: Color) -> None:
    with placed(canvas, x, y, radius):
        canvas.setFillColor(colour)
        drawing(canvas)


class Suit(NamedTuple):
    """One player's pieces. The symbols differ whichever way up a token lies, for those who see colours alike."""

    colour: Color
    symbol: Callable[[Canvas], None]
    contrast: Color = white


SUITS = (
    Suit(HexColor("#d1302b"), _shape(*_arc(0.42, 0.3, 0.47, -40, 155), *_arc(-0.42, 0.3, 0.47, 25, 220), (0, -0.88))),
    Suit(HexColor("#1565b8"), _shape(*_arc(0, 0, 0.8, 0, 360))),
    Suit(HexColor("#f5c518"), star, INK),
    Suit(HexColor("#16884f"), _shape((0, 0.95), (-0.88, -0.58), (0.88, -0.58))),
    Suit(HexColor("#f07f13"), _shape((-0.68, -0.68), (0.68, -0.68), (0.68, 0.68), (-0.68, 0.68)), INK),
    Suit(HexColor("#6f3aa8"), _shape(*_arc(0.1, 0, 0.9, 55, 305), *_arc(0.6, 0, 0.737, 271, 89))),
    Suit(HexColor("#7fd0ee"), _cross, INK),
    Suit(INK, _shape((0.35, 1), (-0.65, -0.15), (-0.08, -0.15), (-0.35, -1), (0.65, 0.2), (0.08, 0.2))),
)
