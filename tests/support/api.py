"""The API through Django's test client."""

from django.test import Client

from games.store.models import Game
from tests.support.stored import bearer


class Api:
    def __init__(self, player=None):
        self.client = Client(enforce_csrf_checks=True, headers=bearer(player) if player else {})

    def get(self, path):
        return self.client.get(f"/api/v1{path}")

    def post(self, path, body="", **options):
        return self.client.post(f"/api/v1{path}", body, "application/json", **options)

    def attempt(self):
        return Game.objects.get(id=self.post("/daily/attempt").json()["id"])


def refusal(response):
    assert set(response.json()) == {"code", "message"}
    return response.status_code, response.json()["code"]


def text_of(response):
    """Whether it is streamed or not."""
    return response.getvalue().decode()
