import codecs
import json
from datetime import timedelta
from importlib.metadata import version

import pytest

from config.cli import main
from games import log
from games.daily.days import today
from games.jobs.running import do_due_work
from games.log.signatures import Signer
from games.play.lifecycle import expire_overdue_games
from games.signing.keys import site_signer
from games.tournaments import entering, organising
from leaderboards.boards.models import Entry
from leaderboards.moderation import rulings
from leaderboards.moderation.disqualifications import disqualify
from leaderboards.moderation.holds import hold
from leaderboards.moderation.models import Action, CheatFlag
from leaderboards.scoring.archives import heading_message
from tests.support.api import Api, refusal
from tests.support.cases import WIN
from tests.support.clubs import club_of
from tests.support.leaderboards import audit
from tests.support.outages import outage
from tests.support.stored import account, bot, daily, guest, known_daily, practice, rule
from tests.support.tournaments import RESIGN, new_arena, new_set, next_game, play_next

A_DAY_S = 26 * 3600


@pytest.fixture
def verify(tmp_path, capsys):
    """The command's exit code and output, for some lines of JSON or for a file's bytes."""

    def run(content, *options):
        if not isinstance(content, bytes):
            content = "".join(json.dumps(line) + "\n" for line in content).encode()
        (path := tmp_path / "file").write_bytes(content)
        with pytest.raises(SystemExit) as exited:
            main(["verify", str(path), *options])
        return exited.value.code, "".join(capsys.readouterr())

    return run


def download(path, viewer=None):
    answer = Api(viewer).get(path)
    assert (answer.status_code, answer.streaming) == (200, True), answer.text
    return [json.loads(line) for line in answer.getvalue().splitlines()]


def hold_win(game):
    hold(game, CheatFlag.Kind.PACE, {"moves": 80, "seconds": 1})
    do_due_work()


def reasons(archive):
    return sorted(one["why"] for one in archive[0]["left_out"])


@pytest.fixture
def day(ann, bob, mod, later):
    """The path of the archive of a day that has one game of each sort."""
    path = f"/daily/{today()}/archive"
    daily(ann, WIN, 900), daily(bob, WIN, 700), daily(account("Loser"), [*WIN[:30], log.Resign()])
    daily(bot())
    rule(Action.STRIKE, daily(guest(), WIN, 300), mod)
    rule(Action.UNRANK, daily(guest(), WIN, 300).player, mod)
    hold_win(daily(guest(), WIN, 300))
    assert refusal(Api(ann).get(path)) == (409, "not_ended")
    later(A_DAY_S)
    return path


def resigned(heading):
    """What a forger with a key of their own can make."""
    return heading | {"signature": Signer(bytes(32)).sign(heading_message(heading))}


def by_the_site(heading):
    return heading | {"signature": site_signer().sign(heading_message(heading))}


@pytest.mark.parametrize(("by", "ranked"), [("time", 2), ("moves", 2), ("score", 3)])
def test_a_days_archive_ranks_as_its_leaderboard_does(day, verify, by, ranked):
    archive, site = download(f"{day}?by={by}"), Api().get("/site").json()
    entries = Api().get(day.replace("archive", f"leaderboard?by={by}")).json()["entries"]
    assert [
        (row["rank"], row["player"], row["game"], row["value"]) for row in archive[0]["standings"]
    ] == [(one["rank"], one["player"]["id"], one["game"], one["figure"]) for one in entries]
    assert reasons(archive) == ["bot", "held", "struck", "unranked"]
    assert (site["name"], site["version"]) == ("FreeCell Arena", version("freecell-arena"))
    code, said = verify(archive, "--key", site["public_key"])
    assert (code, f"games 7, left out 4, ranked {ranked}" in said) == (0, True), said
    assert archive[1]["log"] == Api().get(f"/games/{archive[1]['game']}/log").json()
    assert not any(name in json.dumps(archive) for name in ('"Ann"', '"Bob"', '"Loser"'))


def test_bots_a_site_of_accounts_and_a_voided_day(day, verify, settings, mod, ann):
    assert len(download(f"{day}?bots=true")[0]["standings"]) == 1
    settings.FREECELL_RANK_GUESTS = False
    assert verify(archive := download(f"{day}?by=score"))[0] == 0
    assert (len(archive[0]["standings"]), reasons(archive).count("guest")) == (1, 2)
    rule(Action.VOID, ann.attempts.get().daily, mod)
    assert verify(archive := download(day))[0] == 0
    assert (archive[0]["standings"], "voided" in reasons(archive)) == ([], True)


def test_each_kind_of_change_fails_and_is_named(day, verify, ann):
    heading, first, second, *rest = archive = download(day)
    stranger = practice(ann)
    extra = {
        "game": stranger.id,
        "player": ann.id,
        "log": Api().get(f"/games/{stranger.id}/log").json(),
    }
    quicker = json.loads(json.dumps(first).replace('"at_ms": 900,', '"at_ms": 800,'))
    swapped = [row | {"rank": 3 - row["rank"]} for row in heading["standings"]]
    unsigned = {name: value for name, value in heading.items() if name != "signature"}
    changes = {
        f"Game {first['game']} is missing": [heading, second, *rest],
        "was added, or is there twice": [*archive, extra],
        "or is there twice": [*archive, first],
        "fails at event 1": [heading, quicker, second, *rest],
        "not the one that the first line names": [
            heading,
            first | {"log": second["log"]},
            second,
            *rest,
        ],
        "given to another player": [heading, first | {"player": "someone"}, second, *rest],
        "It has no log": [heading, first | {"log": None}, second, *rest],
        "Its signature is wrong": [heading | {"standings": swapped}, *archive[1:]],
        "It has no signature": [unsigned, *archive[1:]],
        "but the logs give": [by_the_site(heading | {"standings": swapped}), *archive[1:]],
        "the standings have null": [by_the_site(heading | {"left_out": []}), *archive[1:]],
        "by another key": [resigned(heading), *archive[1:]],
    }
    for cause, changed in changes.items():
        code, said = verify(changed)
        assert (code, cause in said) == (1, True), said
    assert verify(archive, "--key", Signer(bytes(32)).public_key)[0] == 1


def test_an_archive_is_read_however_it_was_saved(day, verify):
    saved = Api().get(day).getvalue()
    lines = list(map(json.loads, saved.splitlines()))
    for content in [
        codecs.BOM_UTF8 + saved,
        saved.decode().replace("\n", "\r\n").encode("utf-16"),
        saved.rstrip(),
        b"\n" + saved.replace(b"\n", b"\n\n"),
        "\n".join(json.dumps(line, sort_keys=True) for line in lines).encode(),
    ]:
        assert verify(content)[0] == 0
    code, said = verify(saved[:-100])
    assert (code, "cut short" in said) == (1, True)
    code, said = verify("\n".join(json.dumps(line, indent=2) for line in lines).encode())
    assert (code, "was reformatted" in said) == (2, True)
    assert verify([resigned({"archive": "daily", "format": 1})])[0] == 2
    assert verify([resigned({"archive": "league", "format": 1})])[0] == 2
    assert verify(saved, "--key", "abc")[0] == 2


def test_the_site_signs_no_standings_that_its_results_do_not_give(day, ann, mod, verify):
    rulings.rule(Action.STRIKE, ann.games.get(), mod, "A solver")
    assert refusal(Api().get(day)) == (503, "unavailable")
    do_due_work()
    assert verify(download(day))[0] == 0
    Entry.objects.update(value=1)
    assert refusal(Api().get(day)) == (503, "unavailable")


def test_a_log_that_was_changed_in_the_database_fails_until_the_audit_leaves_it_out(
    day, ann, tamper, verify
):
    tamper(ann.games.get(), 1, '"at_ms":900', '"at_ms":800')
    assert verify(download(day))[0] == 1
    assert audit()
    assert verify(archive := download(day))[0] == 0
    assert "damaged" in reasons(archive)


@pytest.mark.parametrize("by", ["time", "moves", "score", "arena"])
def test_a_tournaments_archive_ranks_as_its_standings_do(ann, bob, mod, later, verify, by):
    players = [guest() for _ in range(5)]
    club = club_of(ann, bob, *players, private=True)
    cup = new_arena(ann, club=club) if by == "arena" else new_set(ann, club=club, by=by)
    for at, player in enumerate([bob, *players[:4]]):
        games = [
            play_next(cup, player, actions, 500 + at)
            for actions in (WIN, WIN, WIN if at else RESIGN)
        ]
        if at == 1:
            rule(Action.STRIKE, games[1], mod)
        if at == 2:
            hold_win(games[0])
    disqualify(cup, ann, players[2].id, "A solver")
    rule(Action.UNRANK, players[3], mod)
    entering.join(cup, players[4])
    path = f"/tournaments/{cup.id}/archive"
    assert refusal(Api(ann).get(path)) == (409, "not_ended")
    later(3700)
    do_due_work()
    assert refusal(Api(guest()).get(path)) == refusal(Api().get(path)) == (404, "not_found")
    archive = download(path, bob)
    entries = Api(bob).get(f"/tournaments/{cup.id}/standings").json()["entries"]
    assert [(row["rank"], row["player"], row["points"]) for row in archive[0]["standings"]] == [
        (one["rank"], one["player"]["id"], one["points"]) for one in entries
    ]
    assert len(entries) == 4
    assert reasons(archive) == [*["disqualified"] * 3, "held", "struck", *["unranked"] * 3]
    assert verify(archive)[0] == 0
    assert verify(archive[:-1])[0] == 1


def test_a_cancelled_tournament_and_an_empty_day_have_archives_too(ann, bob, later, verify):
    cup, day = new_set(ann, deals=[1, 2]), known_daily().date
    next_game(cup, bob)
    organising.cancel(cup, ann)
    later(A_DAY_S)
    do_due_work()
    assert verify(archive := download(f"/tournaments/{cup.id}/archive"))[0] == 0
    assert reasons(archive) == ["cancelled"]
    assert verify(download(f"/daily/{day}/archive"))[0] == 0
    assert refusal(Api().get("/daily/2020-01-01/archive")) == (404, "not_found")


def test_a_closed_leaderboard_links_to_its_archive(ann, client, later):
    cup, day = new_set(ann, deals=[1]), daily(ann).attempt.daily_id
    links = {
        f"/daily/{day}?by=moves": f"/api/v1/daily/{day}/archive?by=moves",
        f"/tournaments/{cup.id}": f"/api/v1/tournaments/{cup.id}/archive",
    }
    assert not any(link in client.get(page).text for page, link in links.items())
    later(A_DAY_S)
    assert all(f'"{link}"' in client.get(page).text for page, link in links.items())


def test_an_ended_games_log_is_a_receipt_that_nobody_else_can_make(ann, verify):
    key = Api().get("/site").json()["public_key"]
    receipt = Api(ann).get(f"/games/{daily(ann).id}/log").json()
    running = Api(ann).get(f"/games/{practice(ann).id}/log").json()
    code, said = verify([receipt], "--key", key.upper())
    assert (code, f"signed by {key}" in said) == (0, True)
    assert "signature" not in running
    assert (verify([running])[0], verify([running], "--key", key)[0]) == (0, 1)
    assert verify([running | {"signature": receipt["signature"]}])[0] == 1
    assert verify([receipt | {"signature": 7}])[0] == 1


def test_an_archive_waits_for_a_close_that_an_outage_has_put_off(ann, time_machine, later):
    next_game(cup := new_set(ann), ann)
    path = f"/tournaments/{cup.id}/archive"
    outage(time_machine, cup.closes_at - timedelta(seconds=30), 100)
    expire_overdue_games()
    do_due_work()
    assert refusal(Api(ann).get(path)) == (409, "not_ended")
    later(3600)
    expire_overdue_games()
    do_due_work()
    assert len(download(path)[0]["games"]) == 1
