"""Colours, panels and pictures."""

import zlib
from importlib.resources.abc import Traversable
from xml.etree import ElementTree

from reportlab.graphics import renderPDF
from reportlab.graphics.shapes import Drawing
from reportlab.graphics.svgpath import SvgPath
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
_ROUND_PEN = {"strokeLineCap": 1, "strokeLineJoin": 1}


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
    canvas.translate(x, y)
    reach = box.width + box.height
    for angle in range(-5, 355, 20):
        canvas.wedge(-reach, -reach, reach, reach, angle, 10, stroke=0, fill=1)
    canvas.restoreState()


def tint(colour: Color, whiteness: float) -> Color:
    red, green, blue = (part + (1 - part) * whiteness for part in colour.rgb())
    return Color(red, green, blue)


def draw(canvas: Canvas, picture: Traversable, x: float, y: float, radius: float, colour: Color = white) -> None:
    """A picture is an SVG file of plain paths, within 100 units of the origin. Those with no fill take `colour`."""
    svg = picture.read_bytes()
    if not canvas.hasForm(name := f"{zlib.crc32(svg)}{colour.hexval()}"):  # Stored once, however many cards show it.
        canvas.beginForm(name, -110, -110, 110, 110)
        renderPDF.draw(_drawing(svg, colour), canvas, 0, 0)
        canvas.endForm()
    with placed(canvas, x, y, radius / 100):
        canvas.doForm(name)


def _drawing(svg: bytes, colour: Color) -> Drawing:
    drawing = Drawing()
    drawing.scale(1, -1)  # SVG counts downwards.
    paints = {"own": colour, "none": None}
    for path in ElementTree.fromstring(svg):
        names = path.get("fill", "own"), path.get("stroke", "none")
        fill, stroke = (paints[name] if name in paints else HexColor(name) for name in names)
        width, outline = float(path.get("stroke-width", 1)), path.attrib["d"]
        drawing.add(SvgPath(outline, fillColor=fill, strokeColor=stroke, strokeWidth=width, **_ROUND_PEN))
    return drawing
