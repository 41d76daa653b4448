"""A way to play that exists only in one test."""

from frontend.table import presenting
from games.modes import MODES


def add_mode(monkeypatch, mode):
    presentation = presenting.Presentation()
    presentation.mode, presentation.start_page = mode, "home"
    monkeypatch.setitem(MODES, mode.key, mode)
    monkeypatch.setitem(presenting._registered(), (mode.key, None), presentation)
    return mode
