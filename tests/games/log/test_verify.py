import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import log
from tests.support.cases import DEAL, WIN, exported

ACTIONS = [WIN[0], log.Undo(), *WIN]
LAST = len(ACTIONS)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def rehash(document):
    previous = document["game"]
    for event in document["events"]:
        previous = event["hash"] = log.event_hash(previous, event)
    return document


def fault_in(document):
    with pytest.raises(log.BadEvent) as fault:
        log.verify(document)
    return fault.value


@pytest.mark.parametrize(
    ("actions", "status"),
    [(ACTIONS, "won"), ([log.Resign()], "resigned"), ([log.Expire()], "expired"), ([], "playing")],
)
def test_a_whole_log_is_valid(actions, status):
    assert log.verify(exported(actions)).status == status


def test_an_edited_event():
    document = exported(ACTIONS)
    document["events"][7]["at_ms"] -= 1
    assert str(fault_in(document)).startswith("event 7: Its hash does not match")


@pytest.mark.parametrize(
    ("cut", "seq"), [(slice(5, 6), 5), (slice(0, 1), 0), (slice(20, None), 20), (slice(None), 0)]
)
def test_a_cut_log(cut, seq):
    document = exported(ACTIONS)
    del document["events"][cut]
    assert str(fault_in(document)).startswith(f"event {seq}: It is missing")


def test_reordered_events():
    document = exported(ACTIONS)
    events = document["events"]
    events[4], events[5] = events[5], events[4]
    assert fault_in(document).seq == 4
    events[4]["seq"], events[5]["seq"] = 4, 5
    assert fault_in(document).seq == 4


def test_another_games_id():
    assert fault_in(exported(ACTIONS) | {"game": "other"}).seq == 0


@pytest.mark.parametrize(
    "claim",
    [{"status": "resigned"}, {"time_ms": 1}, {"moves": 3}, {"score": 2140}, {"moves": None}],
)
def test_another_result(claim):
    document = exported(ACTIONS)
    document["result"] |= claim
    fault = fault_in(document)
    assert fault.seq == LAST
    assert f'"{next(iter(claim))}"' in fault.reason


@pytest.mark.parametrize(
    ("seq", "change", "reason"),
    [
        (3, {"card": "KS", "to": "h"}, "The rules refuse it"),
        (3, {"card": "ZZ"}, "is not a card"),
        (3, {"auto": ["KS"]}, '"auto" should be'),
        (3, {"at_ms": 5}, "Time runs backwards"),
        (3, {"at_ms": 10**400}, "No game lasts"),
        (3, {"at_ms": 3000.0}, "must be a whole number"),
        (3, {"type": "started"}, "No event of type 'started'"),
        (3, {"id": "no spaces"}, '"id" must be'),
        (3, {"bonus": 1}, "unknown field"),
        (2, {"undoes": True}, '"undoes" should be 1'),
        (0, {"rules": 2}, "Rules version 2"),
        (0, {"deal": 0}, "is not a deal"),
        (0, {"at_ms": 9}, '"at_ms" should be 0'),
    ],
)
def test_a_forgery_under_fresh_hashes(seq, change, reason):
    document = exported(ACTIONS)
    document["events"][seq] |= change
    fault = fault_in(rehash(document))
    assert fault.seq == seq
    assert reason in fault.reason


def test_an_event_after_the_end():
    document = exported(ACTIONS)
    document["events"].append({"seq": LAST + 1, "at_ms": 10**6, "type": "resigned"})
    assert str(fault_in(rehash(document))).startswith(f"event {LAST + 1}: The rules refuse it")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_log_as_other_programs_save_it(encoding):
    text = json.dumps(exported(ACTIONS), indent=2, sort_keys=True).replace("\n", "\r\n")
    assert log.verify(log.read_log(text.encode(encoding))).status == "won"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "line 1, column 1"),
        (b'{"format": 1,\n "game": "a', "line 2, column 10"),
        (b"\xff\xff\xff", "byte 0 is not text"),
        (b"[]", "Expected a JSON object"),
        (b"[" * 250_000, "nested too deeply"),
        (b"9" * 5000, "too many digits"),
        (b'{"code": "sealed"}', '"format" is missing'),
        (b'{"format": 2}', "format 2 is unknown"),
        (b'{"format": 1, "game": "a", "events": {}}', '"events" must be a list'),
    ],
    ids=range(9),
)
def test_what_is_no_log_at_all(content, cause):
    with pytest.raises(log.NotALog, match=cause):
        log.verify(log.read_log(content))


@given(st.integers(0, 3), st.data(), JSON)
def test_any_change_to_any_field_is_found_at_that_event(seq, data, value):
    document = exported(ACTIONS[:3])
    event = document["events"][seq]
    name = data.draw(st.sampled_from(sorted(event)))
    if json.dumps(value) != json.dumps(event[name]):
        event[name] = value
        assert fault_in(document).seq == seq


def delayed_log():
    started = log.start("game", DEAL)
    moved = log.decide(started, WIN[0], 1500, "m1", received_ms=9000)
    return json.loads(json.dumps(log.export(moved, [started.event, moved.event])))


def test_an_event_that_an_outage_delayed_says_so_and_is_valid():
    document = delayed_log()
    assert document["events"][1]["outage_delay_ms"] == 7500
    assert log.verify(document).at_ms == 1500
    del document["events"][1]["outage_delay_ms"]
    assert "hash does not match" in fault_in(document).reason


@pytest.mark.parametrize("delay", [0, -1, True, 1.0, "1", None, 10**30])
def test_a_delay_that_no_outage_causes(delay):
    document = delayed_log()
    document["events"][1]["outage_delay_ms"] = delay
    assert "outage" in fault_in(rehash(document)).reason
