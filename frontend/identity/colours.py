"""Shades of the site's accent colour on which, or in which, text can be read."""

from PIL.ImageColor import getrgb

GREEN_HEADER = "#0d3d2c"

# Relative luminances that give WCAG's contrast of 4.5 on each background of the pages, and for
# the header's gold and white text.
_LINK_ON_LIGHT, _LINK_ON_DARK, _HEADER = 0.11, 0.4, 0.05


def header_colour(accent: str) -> str:
    return _shade(accent, _HEADER, lighten=False) if accent else GREEN_HEADER


def stylesheet(accent: str) -> str:
    on_light = _shade(accent, _LINK_ON_LIGHT, lighten=False)
    on_dark = _shade(accent, _LINK_ON_DARK, lighten=True)
    return (
        f":root{{--accent:light-dark({on_light},{on_dark});"
        f"--wash:light-dark({on_light}14,{on_dark}1c)}}"
        f".masthead{{background:{header_colour(accent)}}}"
    )


def _shade(colour: str, limit: float, *, lighten: bool) -> str:
    """Mixed with as little white, or black, as brings it to the limit."""
    for percent in range(101):
        mixed = [round(one + (255 * lighten - one) * percent / 100) for one in getrgb(colour)]
        if (_luminance(mixed) >= limit) == lighten:
            break
    return f"#{bytes(mixed).hex()}"


def _luminance(channels: list[int]) -> float:
    red, green, blue = (
        one / 3294.6 if one <= 10 else ((one / 255 + 0.055) / 1.055) ** 2.4 for one in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
