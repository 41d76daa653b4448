"""Whatever has happened to a daily or a tournament, its archive gives its standings."""

from datetime import timedelta

from leaderboards.scoring.archives import ArchiveCheck
from tests.state_machine.events import Events
from tests.state_machine.model import Game, Tournament, now


class Archives(Events):
    def finish(self):
        super().finish()
        closes = {game.daily_ends_at for game in self.all(Game)} - {None}
        days = sorted(end.date() - timedelta(days=1) for end in closes if end <= now())
        viewers = {f"/daily/{day}/archive?by=score": self.visitor for day in days}
        for event in filter(self.games_in, self.all(Tournament)):
            if event.over and (viewer := self.insider(event)):
                viewers[f"/tournaments/{event.id}/archive"] = viewer
        for path, viewer in viewers.items():
            answer = self.client.get(f"/api/v1{path}", headers=viewer.headers)
            assert answer.status_code == 200, f"{path}: {answer.text}"
            self.check_answer(viewer, path, text := answer.getvalue().decode())
            first, *games = text.splitlines()
            check = ArchiveCheck(first)
            for line in games:
                check.add(line)
            check.finish()
            self.reached["an archive is verified"] += 1
