"""Nobody can take the solver from everyone else."""

import pytest

from games import log
from games.infra.fair_queue import SITE, FairQueue, Requester
from games.infra.solver_pools import BACKGROUND
from games.refusal import Refusal
from tests.support.stored import finish, practice

ANN, BOB = Requester("office", "ann"), Requester("office", "bob")
CAT = Requester("home", "cat")


def served(queue, count):
    order = []
    for _ in range(count):
        requester, item = queue.take()
        queue.finish(requester)
        order.append(item)
    return order


def test_a_player_has_two_places_from_whatever_address():
    queue = FairQueue(8)
    queue.add(ANN, 1)
    queue.add(Requester("phone", "ann"), 2)
    with pytest.raises(Refusal, match="your other requests"):
        queue.add(Requester("elsewhere", "ann"), 3)
    queue.add(BOB, 4)
    assert served(queue, 1) == [1]
    queue.add(ANN, 5)


def test_an_address_has_half_of_the_places_however_many_players_it_makes():
    queue = FairQueue(8)
    for number in range(4):
        queue.add(Requester("office", str(number)), number)
    with pytest.raises(Refusal, match="busy — try again"):
        queue.add(ANN, 4)
    queue.add(CAT, "cat")
    assert served(queue, 5) == [0, "cat", 1, 2, 3]


def test_addresses_take_turns_and_so_do_the_players_at_one():
    queue = FairQueue(8)
    for item, who in enumerate([ANN, ANN, BOB, SITE, SITE, SITE, CAT]):
        queue.add(who, item)
    assert served(queue, 7) == [0, 3, 6, 2, 4, 1, 5]


@pytest.mark.parametrize("path", ["/api/v1/games/{}/review", "/games/{}/review"])
def test_a_review_counts_against_the_viewers_share(client, ann, bob, monkeypatch, path):
    monkeypatch.setattr(BACKGROUND, "_queue", queue := FairQueue(8))
    for _ in range(2):
        queue.add(Requester("elsewhere", bob.id), None)
    client.force_login(bob)
    response = client.get(path.format(finish(practice(ann), [log.Resign()]).id))
    assert (response.status_code, "your other requests" in response.text) == (503, True)
