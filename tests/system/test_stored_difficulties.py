import sqlite3
from contextlib import closing

from tests.support.frozen import SECOND, run


def test_the_upgrade_leaves_one_spelling_of_the_hardest_difficulty(tmp_path):
    def count(spelling):
        with closing(sqlite3.connect(site.folder / "arena.sqlite3")) as database:
            rows = (row for row in database.iterdump() if "django_migrations" not in row)
            return sum(row.count(spelling) for row in rows)

    site = SECOND.new_site(tmp_path / "site")
    SECOND.copy_database(site)
    with closing(sqlite3.connect(site.folder / "arena.sqlite3")) as database, database:
        database.execute("UPDATE daily_daily SET difficulty = 'very hard'")
        for table in ("tournaments_series", "tournaments_tournament"):
            plan = '[{"variant": "freecell", "difficulty": "very hard"}]'
            database.execute(f"UPDATE {table} SET plan = ?", [plan])
    old, new = count("very hard"), count("very_hard")
    assert old > 20
    assert run(site, "migrate").returncode == 0
    assert (count("very hard"), count("very_hard")) == (0, old + new)
