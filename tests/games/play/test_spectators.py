import asyncio
from itertools import pairwise

from games.play.spectators import SpectatorBroadcaster, Update
from tests.support.cases import WIN, states


class Spectator:
    def __init__(self):
        self.updates = []

    async def show(self, update):
        self.updates.append([event["seq"] for event in update.events])


async def test_many_spectators_get_every_event_without_blocking_the_event_loop():
    steps, broadcaster, crowd = (
        states(WIN),
        SpectatorBroadcaster(),
        [Spectator() for _ in range(1000)],
    )
    for spectator in crowd:
        broadcaster.add(spectator, 0)
    events, served = [steps[0].event], []
    for state in steps[1:]:
        events.append(state.event)
        broadcaster.broadcast(events, Update(None, [state.event], state))
        served.append(sum(len(spectator.updates) for spectator in crowd))
        await asyncio.sleep(0)
    # The player got a turn after every ten frames at most.
    assert served[0] == 0
    assert max(later - earlier for earlier, later in pairwise(served)) <= 10
    broadcaster.remove(gone := crowd.pop())
    for _ in range(300):
        await asyncio.sleep(0)
    assert gone.updates == []
    for spectator in crowd:
        assert [seq for update in spectator.updates for seq in update] == list(range(1, len(steps)))
        assert len(spectator.updates) <= 2
