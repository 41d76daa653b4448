"""Choosing a language, and what must not change with it."""

import re

from django.utils import translation

from games.tournaments.series import create_site_series
from tests.support.cases import WIN
from tests.support.stored import daily, guest

GERMAN = {"Accept-Language": "de"}


def test_a_language_that_the_site_lacks_gets_english_and_no_catalog(client, db):
    page = client.get("/", headers={"Accept-Language": "it"}).text
    assert '<html lang="en">' in page
    assert "/translations/" not in page
    assert client.get("/translations/it.js").status_code == 404


def test_another_language_loads_a_catalog_that_any_cache_may_keep(client, db):
    page = client.get("/", headers=GERMAN).text
    assert '<html lang="de">' in page
    catalog = client.get(re.search(r'src="(/translations/[^"]+)', page)[1])
    assert "django.gettext" in catalog.text
    assert catalog["Cache-Control"] == "public, max-age=86400"
    assert not catalog.cookies


def test_dates_are_localized_but_deal_numbers_and_coordinates_are_not(client, db, time_machine):
    time_machine.move_to("2027-03-10T12:00Z")
    for ms_each in (500, 900):
        daily(guest(), WIN, ms_each)
    assert "<h1>10 March 2027</h1>" in client.get("/leaderboards").text
    page = client.get("/leaderboards", headers=GERMAN).text
    assert "<h1>10. März 2027</h1>" in page
    assert re.search(r'<rect x="\d+\.\d+" width="\d+\.\d+" height="\d+\.\d+"', page)
    assert "Spiel #11982<" in client.get("/deals/11982", headers=GERMAN).text


def test_a_players_choice_beats_the_browsers_and_returns_to_the_page(client, db):
    here = "http://testserver/deals?variant=bakers"
    answer = client.post("/language", {"language": "en"}, headers=GERMAN | {"Referer": here})
    assert (answer.url, answer.cookies["django_language"]["max-age"]) == (here, 365 * 24 * 3600)
    assert '<html lang="en">' in client.get("/", headers=GERMAN).text
    elsewhere = {"Referer": "https://example.org/"}
    assert client.post("/language", {"language": "de"}, headers=elsewhere).url == "/"
    assert '<html lang="de">' in client.get("/").text


def test_the_api_keeps_its_codes_and_translates_a_message_only_on_request(client, db):
    plain, asked = (client.get("/api/v1/games/none", headers=one).json() for one in ({}, GERMAN))
    assert (plain["code"], asked["code"]) == ("not_found", "not_found")
    assert plain["message"] == "There is no such game"
    assert "Partie" in asked["message"]


def test_the_sites_own_events_and_the_picker_are_named_for_the_reader(client, db):
    create_site_series()
    page = client.get("/series/weekly", headers=GERMAN).text
    assert "<h1><bdi>Wochen-Set</bdi></h1>" in page
    picker = re.findall(r'<button name="language".*?>(.*?)<', page)
    assert picker[:4] == ["English", "Deutsch", "Español", "Français"]


def test_plurals_follow_the_language():
    def moves(count):
        text = translation.ngettext("%(moves)s move", "%(moves)s moves", count)
        return text % {"moves": count}

    with translation.override("fr"):
        assert list(map(moves, range(3))) == ["0 coup", "1 coup", "2 coups"]
    with translation.override("es"):
        assert list(map(moves, range(3))) == ["0 jugadas", "1 jugada", "2 jugadas"]
