import re
from datetime import timedelta
from functools import partial

import pytest
from django.test import Client
from django.utils import timezone
from django.utils.html import strip_tags

from games import log
from games.daily.attempts import give_up_attempt
from games.daily.days import today
from games.players.accounts import create_guest
from games.players.networks import forget_old_networks
from leaderboards.moderation.disqualifications import disqualify
from leaderboards.moderation.effects import held_among
from leaderboards.moderation.models import Case
from leaderboards.moderation.reports import report_game
from leaderboards.privacy.erasing import erase
from tests.support.cases import DEAL, WIN
from tests.support.clubs import club_of
from tests.support.fair_play import (
    SOLVERS,
    check,
    checked_daily,
    own_line,
    play_timed,
    steady,
    thoughtful,
)
from tests.support.stored import guest, known_daily, made_up_result, practice, solo
from tests.support.tournaments import new_set, next_game


@pytest.fixture(autouse=True)
def _in_the_morning_with_holds(db, settings, time_machine):
    settings.FREECELL_REVIEW_PACE = 8
    time_machine.move_to("2027-02-01T09:00Z")


def signed_in(player):
    client = Client()
    client.force_login(player)
    return client


def cards(viewer, path, section):
    page = signed_in(viewer).get(path).text
    part = page.partition(f'id="{section}"')[2].partition("</section>")[0]
    return [
        " ".join(strip_tags(card).split())
        for card in re.findall(r"<article.*?</article>", part, re.S)
    ]


def win(cup, player, actions=WIN, timing=thoughtful):
    game = play_timed(next_game(cup, player), actions, timing(len(actions)))
    check()
    return game


def test_a_moderator_sees_the_cheats_first_and_then_the_first_ten_with_the_evidence(mod, later):
    honest = checked_daily(create_guest("192.0.2.1", "Honest"), [WIN[0], log.Undo(), *own_line(1)])
    later(900)
    checked_daily(create_guest("192.0.2.2", "Typist"), WIN, partial(steady, first_ms=33_000))
    checked_daily(create_guest("192.0.2.3", "Copier"), own_line(1), steady)
    path = f"/daily/{today()}/evidence"
    typist, copier = cards(mod, path, "to-judge")
    assert copier.startswith("Copier Won")
    assert all(text in copier for text in ("held for review", "100% match", "See Honest’s game"))
    assert "waited 33 s at the start" in typist
    first, second = cards(mod, path, "first-ten")
    assert first.startswith("1 Typist")
    assert "First pause0:33.0 Moves undone0" in first
    assert "1 later game repeats these moves" in second
    assert "sealed to you" in second
    assert "Replay" not in second
    assert f"Moves undone1 Moves / Par{honest.result.moves} / — Usual timefirst win" in second
    assert "2 open cases" in signed_in(mod).get("/podiums").text
    assert str(DEAL) not in signed_in(mod).get(path).text


def test_a_copy_stays_held_and_shown_when_its_sources_player_is_deleted(mod, later):
    source = checked_daily(create_guest("192.0.2.1", "Leaver"), own_line(1))
    later(900)
    copy = checked_daily(create_guest("192.0.2.2", "Copier"), own_line(1), steady)
    erase(source.player)
    check()
    assert held_among([copy.id])
    path = f"/daily/{today()}/evidence"
    [card] = cards(mod, path, "to-judge")
    assert card.startswith("Copier Won")
    assert "Leaver" not in signed_in(mod).get(path).text
    assert source.player.networks.exists()
    later(3 * 24 * 3600)
    forget_old_networks()
    assert not source.player.networks.exists()


def test_a_moderator_reads_no_flag_on_their_own_win(mod):
    checked_daily(mod, WIN, partial(steady, first_ms=33_000))
    path = f"/daily/{today()}/evidence"
    assert cards(mod, path, "to-judge") == []
    assert "transcribed" not in signed_in(mod).get(path).text.lower()


def test_related_cases_are_one_decision(mod, later):
    for _ in range(5):
        checked_daily(create_guest(f"192.0.2.{_}"), WIN, steady)
        later(300)
    first, others = cards(mod, f"/daily/{today()}/evidence", "to-judge")
    assert first.startswith("1 ")
    assert "4 later games repeat these moves" in first
    assert "3 more players made the same moves" in others
    case, client = Case.objects.filter(urgency__gt=0).first(), signed_in(mod)
    page = client.get(f"/admin/moderation/case/{case.pk}/change/").text
    assert "3 related cases" in page
    chosen = re.findall(r'name="_selected_action" value="(\d+)"', page.partition("’s history")[0])
    form = {"_selected_action": chosen, "action": "strike", "reason": "Copied"}
    assert "4 of 4 selected" in client.post("/admin/moderation/case/", form, follow=True).text
    assert not Case.objects.filter(urgency__gt=0).exists()


def test_an_organiser_sees_flags_and_reports_but_no_reporter_and_nothing_outside(ann, bob, later):
    club = club_of(ann, bob)
    outsider = create_guest("192.0.2.9", "Outsider")
    outside = play_timed(practice(outsider), WIN, steady(len(WIN)))
    cup = new_set(ann, club=club, closes_at=timezone.now() + timedelta(days=1))
    check()
    for back in range(1, 6):
        made_up_result(
            bob, deal=back, time_ms=987_000, finished_at=timezone.now() - timedelta(back)
        )
    later(600)
    game = win(cup, bob, WIN, steady)
    report_game(game, guest("Whistler"), "Too <b>good</b>")
    assert held_among([game.id])
    path = f"/tournaments/{cup.id}/evidence"
    page = signed_in(ann).get(path).text
    assert all(text in page for text in ("100% match", "far better than", "Too &lt;b&gt;good"))
    assert not any(text in page for text in ("Outsider", outside.id, "Whistler", "987", "16:27"))
    assert signed_in(bob).get(path).status_code == 403


def test_an_organiser_and_a_moderator_follow_an_appeal(ann, bob, mod):
    cup = new_set(ann)
    win(cup, bob)
    disqualify(cup, ann, bob.id, "A solver")
    ruling, path = cup.disqualifications.get(), f"/tournaments/{cup.id}/evidence"
    signed_in(bob).post("/inbox", {"ruling": ruling.pk, "reason": "It was my own line"})
    assert "Their appeal is waiting" in signed_in(ann).get(path).text
    case = Case.objects.get(game=None)
    assert path in signed_in(mod).get(f"/admin/moderation/case/{case.pk}/change/").text
    form = {"_selected_action": case.pk, "action": "grant", "reason": "No proof"}
    signed_in(mod).post("/admin/moderation/case/", form)
    page = signed_in(ann).get(path).text
    assert "A moderator granted the appeal of" in page
    assert f'"{bob.id}"' not in page
    assert f"?player={bob.id}" not in page


def test_a_blind_tournament_shows_its_organiser_nothing_until_the_close(ann, bob, mod, later):
    cup = new_set(ann, blind=True, club=club_of(ann, bob, private=True))
    game, path = win(cup, bob), f"/tournaments/{cup.id}/evidence"
    assert game.id not in signed_in(ann).get(path).text
    assert game.id in signed_in(mod).get(path).text
    assert signed_in(guest()).get(path).status_code == 404
    later(3600)
    assert game.id in signed_in(ann).get(path).text


def test_two_games_are_played_in_step_under_the_seal(ann, bob, mod, later):
    leader = checked_daily(ann, WIN)
    later(900)
    copy = checked_daily(bob, WIN, steady)
    client, path = signed_in(mod), f"/games/{copy.id}/in-step"
    assert client.get(path, {"with": leader.id}).status_code == 403
    give_up_attempt(mod, known_daily())
    page = client.get(path, {"with": leader.id})
    assert f"The same move in {len(WIN)} of {len(WIN)} turns" in page.text
    assert signed_in(ann).get(path, {"with": leader.id}).status_code == 403
    other_deal = practice(ann, 1)
    play_timed(other_deal, [log.Resign()], [1000])
    assert client.get(path, {"with": other_deal.id}).status_code == 400


def test_a_game_is_played_in_step_with_the_closest_of_the_solvers_lines(committed_db, ann, mod):
    game = solo(ann, SOLVERS.moves)
    turns = signed_in(mod).get(f"/games/{game.id}/in-step").context["turns"]
    assert turns == [(made, made, True) for made in range(1, len(SOLVERS.moves) + 1)]
