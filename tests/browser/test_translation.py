"""Every text that a player sees can be translated, as shown by a pseudo-language."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import django
import pytest

from games.rules import all_variants
from tests.support.programs import ROOT, require
from tests.support.site import Site, clean_environment
from tests.support.table import press
from tests.support.tour import tour

# The pseudo-language is English between two invisible characters. Playwright ignores both, so the
# tour still finds buttons by their English names.
OPEN, CLOSE = "\N{ZERO WIDTH SPACE}", "\N{SOFT HYPHEN}"
TRANSLATED = re.compile(f"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}")
# The site's name, guests' names, URLs, and cards such as "KH".
NOT_LANGUAGE = re.compile(r"FreeCell Arena|\bAPI\b|([A-Z][a-z]+){2}\d+|http\S+|\b[ATJQK][CDHS]\b")
# A variant's name is a proper name, and the same in every language.
VARIANT_NAMES = {variant.name for variant in all_variants()}
# Hidden elements count too. What users wrote is in <bdi>, <blockquote> or <textarea>.
TEXTS = """() => {
    const page = document.documentElement.cloneNode(true);
    for (const one of page.querySelectorAll("template")) one.replaceWith(one.content);
    // The browser writes a local time itself, and does not know the pseudo-language.
    for (const one of page.querySelectorAll("[translate=no], time[data-local]")) one.remove();
    const attributes = ["title", "placeholder", "alt", "aria-label", "aria-valuetext"].flatMap(
        (name) => [...page.querySelectorAll(`[${name}]`)].map((one) => one.getAttribute(name)));
    const exempt = "script, style, kbd, code, bdi, blockquote, textarea";
    for (const element of page.querySelectorAll(exempt)) element.remove();
    for (const element of page.querySelectorAll("*")) element.append("\\n");
    return [page.textContent, ...attributes];
}"""
FIRST_FRAME = """(url) => new Promise((resolve) => {
    new WebSocket(url).onmessage = ({ data }) => resolve(JSON.parse(data));
})"""


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture
def translated_source(tmp_path):
    """A copy of the project, with the pseudo-language added just as a real one would be."""
    require("xgettext")
    source = tmp_path / "source"
    for package in ("config", "frontend", "games", "leaderboards"):
        shutil.copytree(ROOT / package, source / package)
    for file in ("Makefile", "manage.py"):
        shutil.copy(ROOT / file, source)
    with (source / "config/settings.py").open("a") as settings:
        settings.write('LANGUAGES += [("en-xa", "Pseudo")]\n')
    options = [f"BIN={Path(sys.executable).parent}", "ARGS=--locale en_XA", "--old-file=.venv/.dev"]
    environment = clean_environment(
        FREECELL_DATA_DIR=str(tmp_path / "data"), PYTHONPATH=str(source)
    )
    run("make", "messages", *options, cwd=source, env=environment)

    catalogs = source / "frontend/locale/en_XA/LC_MESSAGES"
    # Django translates month names, durations and form errors itself.
    djangos = Path(django.__file__).parent / "conf/locale/en/LC_MESSAGES/django.po"
    write_pseudo_catalog(catalogs / "django.po", djangos)
    write_pseudo_catalog(catalogs / "djangojs.po")
    return source


def write_pseudo_catalog(extracted, *others):
    messages = run("msgcat", "--use-first", extracted, *others)
    plurals = b"nplurals=2; plural=(n != 1);"
    english = run(
        "msgen", "-", input=messages.replace(b"nplurals=INTEGER; plural=EXPRESSION;", plurals)
    )
    bracket = ["sed", "-e", f"1s/^/{OPEN}/", "-e", f"$s/$/{CLOSE}/"]
    pseudo = run(
        "msgfilter",
        "--keep-header",
        *bracket,
        input=english,
        env=clean_environment(LC_ALL="C.UTF-8"),
    )
    run("msgfmt", "--use-fuzzy", "-o", extracted.with_suffix(".mo"), "-", input=pseudo)


def untranslated(text):
    # One message can contain another, so remove them from the inside out.
    while TRANSLATED.search(text):
        text = TRANSLATED.sub("", text)
    lines = NOT_LANGUAGE.sub("", text).splitlines()
    return {
        line.strip().strip("· ") for line in lines if re.search("[A-Za-z]{2}", line)
    } - VARIANT_NAMES


def refusals(site, page):
    for path in ("/deals?number=many", "/leaderboards?by=luck", "/games/none", "/players/none"):
        page.goto(site.url + path)
        yield path
    page.goto(f"{site.url}/solutions")
    for solution in ("#1\n5a 5a", "#1\nnonsense"):
        page.get_by_label("standard notation").fill(solution)
        with page.expect_navigation():
            press(page, "Watch")
        yield "a refused solution"
    page.goto(f"{site.url}/sign-in")
    page.locator("[name=username]").fill("Nobody")
    page.locator("[name=password]").fill("wrong")
    with page.expect_navigation():
        press(page, "Sign in")
    yield "a refused sign-in"


def test_every_text_that_a_player_sees_is_translated(
    visit, expected_errors, tmp_path, translated_source
):
    expected_errors.extend(
        ["status of 404", "status of 403", "status of 400", "WebSocket connection"]
    )
    found = {}
    with Site(tmp_path, PYTHONPATH=str(translated_source)) as site:
        page = visit(site.url, locale="en-XA")
        assert page.locator("html").get_attribute("lang") == "en-xa"
        frame = page.evaluate(FIRST_FRAME, f"ws://127.0.0.1:{site.port}/ws/v1/games/none")
        found |= dict.fromkeys(untranslated(frame["message"]), "a socket")
        for walk in (refusals, tour):
            for name in walk(site, page):
                if "/admin/" in page.url:
                    break
                if "/api/" not in page.url:
                    for text in page.evaluate(TEXTS):
                        found = dict.fromkeys(untranslated(text), name) | found
    assert found == {}
