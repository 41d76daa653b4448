"""Draws a preview: words on the left, and cards on the right."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw

from frontend.previews.lettering import font, shortened, wrapped
from games.rules import DECK, FREECELL, SUITS, Board, Card, Variant
from games.rules.cards import rank_label

WIDTH, HEIGHT = 1200, 630

_MARGIN, _TEXT_WIDTH, _TABLE_LEFT = 56, 520, 630
_PODIUM_ROWS = 3
_TITLE_SIZES = (68, 58, 48, 40, 34)
_FELT, _DEEP_FELT, _SLOT = "#176145", "#0d3d2c", "#14543c"
_WHITE, _FAINT, _GOLD = "#f3f7f2", "#b5d2c3", "#f5c451"
_FACE, _EDGE, _BACK, _BACK_MARK = "#fffefa", "#78827b", "#1c3557", "#4a5d72"
_RED, _BLACK = "#c01a2b", "#1a1f24"
_SYMBOLS = "♣♦♥♠"
# Pillow smooths the edges of text but not of shapes, so those are drawn larger and then shrunk.
_OVERSAMPLING = 3


class PodiumRow(NamedTuple):
    place: int
    name: str
    figure: str


@dataclass(frozen=True)
class Preview:
    """Everything that a picture shows."""

    kicker: str
    """The small line above the title."""
    title: str
    lines: tuple[str, ...] = ()
    podium: tuple[PodiumRow, ...] = ()
    cards: Board | Variant | None = None
    """A board is drawn face up, and a variant face down. With neither, four aces decorate it."""


# Not Django's cache, where files of 80 KB would push out what is cheaper to keep.
@lru_cache(maxsize=100)
def draw(preview: Preview, site_name: str, logo: bytes) -> bytes:
    """A PNG file. It is cached by what it shows, so a cached one is never out of date."""
    picture = Image.new("RGB", (WIDTH, HEIGHT), _FELT)
    picture.paste(_DEEP_FELT, (0, 0, _TABLE_LEFT - 10, HEIGHT))
    _draw_brand(picture, site_name, logo)
    _draw_words(picture, preview)
    if preview.cards is None:
        picture.paste(_aces(), (_TABLE_LEFT, 0))
    else:
        _draw_table(picture, preview.cards)
    file = BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _draw_brand(picture: Image.Image, name: str, logo: bytes) -> None:
    pen = ImageDraw.Draw(picture)
    if logo:
        picture.paste(small := Image.open(BytesIO(logo)).resize((48, 48)), (_MARGIN, 48), small)
    else:
        picture.paste(_GOLD, (_MARGIN, 48), _rounded(48, 48, 11))
        pen.text((_MARGIN + 24, 72), "♠", _DEEP_FELT, font(42), anchor="mm")
    fitted = shortened(name, 28, _TEXT_WIDTH - 64)
    pen.text((_MARGIN + 64, 72), fitted, _WHITE, font(28), anchor="lm")


def _draw_words(picture: Image.Image, preview: Preview) -> None:
    pen = ImageDraw.Draw(picture)

    def write(text: str, size: int, colour: str, y: int) -> None:
        pen.text((_MARGIN, y), shortened(text, size, _TEXT_WIDTH), colour, font(size))

    size, title = _fitted_title(preview.title)
    title_step, line_step, podium_step = round(size * 1.16), 42, 50
    height = 62 + len(title) * title_step + len(preview.lines) * line_step
    # Shared places make more than three rows, which then take two columns.
    rows = min(len(preview.podium), _PODIUM_ROWS)
    height += rows * podium_step + 14 * bool(rows)
    y = 110 + (HEIGHT - 140 - height) // 2
    write(preview.kicker, 27, _GOLD, y)
    y += 46
    for line in title:
        write(line, size, _WHITE, y)
        y += title_step
    y += 16
    for line in preview.lines:
        write(line, 28, _FAINT, y)
        y += line_step
    width = _TEXT_WIDTH if len(preview.podium) == rows else _TEXT_WIDTH // 2
    for index, (place, name, figure) in enumerate(_fitted_podium(preview.podium)):
        column, row = divmod(index, rows)
        middle, left = y + 36 + row * podium_step, _MARGIN + column * width
        picture.paste(_GOLD if place == 1 else _FAINT, (left, middle - 19), _rounded(38, 38, 19))
        pen.text((left + 19, middle), str(place), _DEEP_FELT, font(22), anchor="mm")
        room = width - 74 - int(font(27).getlength(figure))
        pen.text((left + 54, middle), shortened(name, 27, room), _WHITE, font(27), anchor="lm")
        pen.text((left + width, middle), figure, _FAINT, font(27), anchor="rm")


def _fitted_podium(podium: tuple[PodiumRow, ...]) -> list[PodiumRow]:
    """Two columns have no room for figures. If even they are too few, the last row says so."""
    if len(podium) <= _PODIUM_ROWS:
        return list(podium)
    shown = [row._replace(figure="") for row in podium[: 2 * _PODIUM_ROWS]]
    if len(podium) > len(shown):
        shown[-1] = shown[-1]._replace(name="…")
    return shown


def _fitted_title(title: str) -> tuple[int, list[str]]:
    """The largest size at which it fits on two lines. At the smallest, it may take three."""
    for size in _TITLE_SIZES:
        lines = wrapped(title, size, _TEXT_WIDTH)
        if len(lines) <= 2 and all(font(size).getlength(line) <= _TEXT_WIDTH for line in lines):
            return size, lines
    return size, [*lines[:2], " ".join(lines[2:])] if len(lines) > 2 else lines


def _draw_table(picture: Image.Image, cards: Board | Variant) -> None:
    variant = cards.variant if isinstance(cards, Board) else cards
    cells, columns = _piles(cards)
    across = max(variant.columns, variant.cells + len(SUITS))
    room = WIDTH - _TABLE_LEFT - 36
    pitch = room // max(across, FREECELL.columns)
    width = round(pitch * 0.91)
    height = round(width * 1.4)
    covered = max(2, *map(len, columns)) - 1
    step = min(round(width * 0.75), (HEIGHT - 80 - round(height * 2.25)) // covered)
    top = (HEIGHT - round(height * 2.25) - covered * step) // 2
    left = _TABLE_LEFT + 16 + (room - across * pitch) // 2

    def put(pile: Sequence[Card | None], x: float, y: int) -> None:
        corner = left + round(x * pitch)
        picture.paste(_SLOT, (corner, y), _rounded(width, height, width // 12))
        for depth, card in enumerate(pile):
            face = _card(card, width, is_covered=depth + 1 < len(pile))
            picture.paste(face, (corner, y + depth * step), face)

    for x, pile in enumerate(cells):
        put(pile, x, top)
    for suit, symbol in enumerate(_SYMBOLS):
        put((), x := across - len(SUITS) + suit, top)
        middle = left + x * pitch + width // 2, top + height // 2
        ImageDraw.Draw(picture).text(middle, symbol, "#4b8470", font(width * 2 // 3), anchor="mm")
        if isinstance(cards, Board) and cards.home[suit]:
            put([Card.of(cards.home[suit], suit)], x, top)
    for x, pile in enumerate(columns):
        put(pile, x + (across - variant.columns) / 2, top + round(height * 1.25))


_Piles = list[Sequence[Card | None]]


def _piles(cards: Board | Variant) -> tuple[_Piles, _Piles]:
    """The cells and the columns. None is a card that lies face down."""
    if isinstance(cards, Board):
        return [[card] if card else [] for card in cards.cells], list(cards.columns)
    dealt = [None] * (len(DECK) - len(cards.dealt_to_cells))
    return (
        [[None] if place in cards.dealt_to_cells else [] for place in cards.cell_places],
        [dealt[first :: cards.columns] for first in range(cards.columns)],
    )


def _card(card: Card | None, width: int, *, is_covered: bool = False) -> Image.Image:
    image = _blank_card(width, face_up=card is not None).copy()
    pen = ImageDraw.Draw(image)
    if card is None:
        if not is_covered:
            pen.text((width / 2, image.height / 2), "♠", _BACK_MARK, font(width // 2), anchor="mm")
        return image
    ink, symbol = _RED if card.red else _BLACK, _SYMBOLS[card.suit]
    size, baseline = round(width * (0.35 if card.rank == 10 else 0.42)), width * 0.42
    pen.text((width * 0.06, baseline), rank_label(card.rank), ink, font(size), anchor="ls")
    pen.text((width * 0.95, baseline), symbol, ink, font(round(width * 0.42)), anchor="rs")
    if not is_covered:
        pen.text((width / 2, width * 0.9), symbol, ink, font(round(width * 0.85)), anchor="mm")
    return image


@cache
def _blank_card(width: int, *, face_up: bool) -> Image.Image:
    height, radius, rim = round(width * 1.4), width // 12, max(3, width // 16)
    image = Image.new("RGBA", (width, height), _EDGE)
    edge = 1 + width // 150
    image.paste(_FACE, (edge, edge), _rounded(width - 2 * edge, height - 2 * edge, radius - edge))
    if not face_up:
        image.paste(_BACK, (rim, rim), _rounded(width - 2 * rim, height - 2 * rim, radius // 2))
    image.putalpha(_rounded(width, height, radius))
    return image


@cache
def _aces() -> Image.Image:
    """A fan of four aces, as large as the table."""
    scale, width = 2, 180
    fan = Image.new("RGB", (scale * (WIDTH - _TABLE_LEFT), scale * HEIGHT), _FELT)
    for name, x, y, angle in [
        ("AC", 169, 335, 21),
        ("AD", 243, 302, 7),
        ("AS", 317, 302, -7),
        ("AH", 391, 335, -21),
    ]:
        ace = _card(Card(name), scale * width).rotate(angle, Image.Resampling.BICUBIC, expand=True)
        fan.paste(ace, (scale * x - ace.width // 2, scale * y - ace.height // 2), ace)
    return fan.reduce(scale)


@cache
def _rounded(width: int, height: int, radius: int) -> Image.Image:
    """A mask in the shape of a rectangle with round corners."""
    mask = Image.new("L", (width * _OVERSAMPLING, height * _OVERSAMPLING))
    box = 0, 0, mask.width - 1, mask.height - 1
    ImageDraw.Draw(mask).rounded_rectangle(box, radius * _OVERSAMPLING, fill=255)
    return mask.reduce(_OVERSAMPLING)
