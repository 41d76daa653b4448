import pytest

from games.tournaments.models import Tournament
from games.tournaments.series import schedule_editions
from tests.support.api import Api, refusal
from tests.support.stored import account, established, guest
from tests.support.tournaments import in_seconds


def make(kind, organiser, **options):
    if kind == "tournaments":
        options = {"name": "Cup", "format": "set", "closes_at": in_seconds(7200)} | options
    return Api(organiser).post(f"/{kind}", options)


@pytest.mark.parametrize("kind", ["tournaments", "races"])
@pytest.mark.parametrize(
    ("admits", "admitted"),
    [("anyone", "1111"), ("accounts", "0110"), ("established", "0010"), ("named", "0001")],
)
def test_who_can_join(db, kind, admits, admitted):
    players = [guest(), account(), established(), guest()]
    named = {"players": [players[3].id]} if admits == "named" else {}
    made = make(kind, established(), admits=admits, **named).json()
    assert made["admits"] == admits
    assert players[3].id not in str(made)
    answers = [Api(player).post(f"/{kind}/{made['id']}/join") for player in players]
    assert [one.status_code for one in answers] == [200 if one == "1" else 403 for one in admitted]


@pytest.mark.parametrize("kind", ["tournaments", "races"])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"admits": "named"}, "at least one player"),
        ({"admits": "named", "players": ["nobody", "\0"]}, "no such player: 'nobody'"),
        ({"admits": "named", "players": ["x"] * 501}, "At most 500"),
        ({"admits": "friends"}, "admits"),
    ],
)
def test_a_bad_choice_is_named(ann, kind, options, cause):
    answer = make(kind, ann, **options)
    assert refusal(answer) == (400, "malformed")
    assert cause in answer.json()["message"]


def test_a_list_needs_the_choice_and_a_room_must_admit_its_host(ann, bob):
    assert refusal(make("tournaments", ann, players=[bob.id])) == (400, "malformed")
    assert refusal(make("races", ann, admits="accounts")) == (403, "needs_account")


def test_an_edit_drops_those_who_no_longer_qualify_and_a_series_keeps_the_list(ann, bob, later):
    made = make("tournaments", ann, opens_at=in_seconds(3600), repeat="daily").json()
    path, cat = f"/tournaments/{made['id']}", guest()
    for player in (ann, bob, cat):
        Api(player).post(f"{path}/join")
    assert (
        Api(ann).post(f"{path}/edit", {"admits": "named", "players": [bob.id]}).json()["entrants"]
        == 2
    )
    assert Api(ann).post(f"{path}/edit", {"name": "Renamed"}).json()["admits"] == "named"
    later(3700)
    schedule_editions()
    assert [one.named for one in Tournament.objects.all()] == [[bob.id]] * 2


def test_the_form_takes_names_as_typed_and_keeps_them_if_one_is_unknown(ann, bob, client):
    client.force_login(ann)
    fields = {
        "name": "Cup",
        "format": "set",
        "deals": 3,
        "variants": "freecell",
        "time_zone": "UTC",
    }
    fields |= {"opens_at": f"{in_seconds(3600):%Y-%m-%dT%H:%M}", "admits": "named"}
    fields |= {"closes_at": f"{in_seconds(7200):%Y-%m-%dT%H:%M}"}
    refused = client.post("/tournaments/new", fields | {"named": "Bob\r\nBobb"}).text
    assert "no such player: &#x27;Bobb&#x27;" in refused
    assert "Bob\r\nBobb</textarea>" in refused
    made = client.post("/tournaments/new", fields | {"named": "\r\n  bOB \r\n\r\nBob\t"})
    assert Tournament.objects.get().named == [bob.id]
    assert "Bob</textarea>" in client.get(f"{made.url}/edit").text
    client.logout()
    assert "whom its organiser has named" in client.get(made.url).text
