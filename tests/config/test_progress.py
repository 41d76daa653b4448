import threading

from config.management import progress
from tests.support.programs import eventually


def test_dots_are_printed_while_the_work_lasts(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_DOT_EVERY_S", 0.01)
    others = set(threading.enumerate())
    with progress.dots():
        assert set(eventually(lambda: capsys.readouterr().out)) == {"."}
    assert set(threading.enumerate()) <= others
