"""Nobody can keep another's request waiting by sending many of their own."""

import asyncio

from frontend.http.turns import Turns, Visitor

ANN, BOB, CAT = (Visitor("office", name) for name in ("Ann", "Bob", "Cat"))
DAN, EVE = Visitor("home", "Dan"), Visitor("train", "Eve")


class Requests:
    def __init__(self, cpu_s=0):
        self.cpu_s = cpu_s
        self.turns, self.running, self.tasks = Turns(3), [], []

    async def send(self, *visitors):
        self.tasks += [asyncio.create_task(self._run(visitor)) for visitor in visitors]
        return await self._who_runs()

    async def finish(self, visitor):
        dict(self.running)[visitor].set()
        return await self._who_runs()

    async def _run(self, visitor):
        async with self.turns.take(visitor) as turn:
            turn.cpu_s = self.cpu_s if visitor == ANN else 0
            self.running.append(entry := (visitor, asyncio.Event()))
            try:
                await entry[1].wait()
            finally:
                self.running.remove(entry)

    async def _who_runs(self):
        for _ in range(10):
            await asyncio.sleep(0)
        return [visitor for visitor, _ in self.running]


async def test_a_visitor_holds_one_slot_and_an_address_leaves_one_free():
    requests = Requests()
    assert await requests.send(*[ANN] * 6) == [ANN]
    assert await requests.send(BOB, CAT) == [ANN, BOB]
    assert await requests.send(DAN) == [ANN, BOB, DAN]


async def test_addresses_take_turns_and_so_do_the_visitors_at_one():
    requests = Requests()
    assert await requests.send(DAN, ANN, BOB, ANN, ANN, CAT, EVE) == [DAN, ANN, BOB]
    assert await requests.finish(ANN) == [DAN, BOB, ANN]
    assert await requests.finish(ANN) == [DAN, BOB, EVE]
    assert await requests.finish(EVE) == [DAN, BOB, CAT]


async def test_a_cancelled_request_loses_no_slot_whether_it_ran_or_waited():
    requests = Requests()
    await requests.send(ANN, ANN, ANN)
    for task in requests.tasks[:2]:
        task.cancel()
    assert await requests.send() == [ANN]
    assert await requests.finish(ANN) == []
    assert await requests.send(ANN, DAN, EVE) == [ANN, DAN, EVE]


async def test_costly_requests_are_spaced_out_only_while_someone_else_is_around():
    requests = Requests(cpu_s=1)
    await requests.send(ANN, ANN, ANN)
    assert await requests.finish(ANN) == [ANN]
    await requests.send(DAN)
    await requests.finish(DAN)
    assert await requests.finish(ANN) == []
    assert await requests.send(DAN) == [DAN]
    await asyncio.sleep(1.1)
    assert await requests.send() == [DAN, ANN]
