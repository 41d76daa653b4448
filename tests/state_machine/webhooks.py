"""What a club's chat is told."""

import re

from django.test import override_settings
from hypothesis.stateful import invariant

from games.clubs.webhooks import SEND_ACTIVITY
from games.jobs.running import do_due_work
from games.players import models
from tests.state_machine.events import Events
from tests.state_machine.model import Event
from tests.state_machine.sockets import in_this_thread
from tests.support.receiver import Receiver

SITE = "http://testserver"


class Webhooks(Events):
    def set_scene(self):
        self.chat = self.cleanup.enter_context(Receiver())
        hosts = [self.chat.url.removeprefix("http://")]
        self.cleanup.enter_context(
            override_settings(FREECELL_WEBHOOK_HOSTS=hosts, FREECELL_URL=SITE)
        )
        super().set_scene()

    def new_club(self, owner, private):
        club = super().new_club(owner, private)
        assert self.post(owner, f"/clubs/{club.id}", webhook=f"{self.chat.url}/{club.id}")
        return club

    def finish(self):
        super().finish()
        self.a_chat_hears_only_of_its_own_events_and_their_entrants()

    @invariant()
    def a_chat_hears_only_of_its_own_events_and_their_entrants(self):
        with in_this_thread():
            do_due_work(SEND_ACTIVITY)
        while self.chat.received:
            path, body = self.chat.received.pop(0)
            text = body["text"]
            for event in (event for event in self.all(Event) if event.id in text):
                assert path == f"/{event.club.id}", text
                entrants = models.Player.objects.filter(id__in=[one.id for one in event.entrants])
                placed = re.findall(r"^\d+\. ([^,\n]+)", text, re.MULTILINE)
                assert set(placed) <= {player.username for player in entrants}, text
                self.reached["a chat is told a podium"] += bool(placed)
