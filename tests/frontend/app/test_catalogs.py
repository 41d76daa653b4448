"""Every language has every message, and each translation fits the place where it is used."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import polib
import pytest
from django.conf import settings

from tests.support.programs import ROOT, require
from tests.support.site import clean_environment

DOMAINS = ("django", "djangojs")
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != "en"]
PLACEHOLDERS_AND_TAGS = re.compile(r"%\(\w+\)[\d.]*[sdfg]|%%|%[sd]|\{\w*\}|<[^>]+>")
CALL_IN_JAVASCRIPT = re.compile(r"""\bn?gettext\(\s*(["'])(.+?)(?<!\\)\1""")


def catalog(language, domain, root=ROOT):
    return root / "frontend/locale" / language / "LC_MESSAGES" / f"{domain}.po"


def translations(entries):
    """Each message's translated forms, by its context and its English forms."""
    return {
        (entry.msgctxt, entry.msgid, entry.msgid_plural): list(entry.msgstr_plural.values())
        or [entry.msgstr]
        for entry in entries
    }


def fault_in(english, translated):
    if not translated.strip():
        return "missing"
    if sorted(PLACEHOLDERS_AND_TAGS.findall(english)) != sorted(
        PLACEHOLDERS_AND_TAGS.findall(translated)
    ):
        return "other placeholders or tags"
    # Templates do not escape a translation, and some put it in an attribute.
    new = set(PLACEHOLDERS_AND_TAGS.sub("", translated)) - set(english)
    return "a character with a meaning in HTML or in a format" if new & set('"<%') else None


@pytest.mark.parametrize(
    ("translated", "is_broken"),
    [
        ("<b>%(count)s</b> Züge", False),
        ("", True),
        ("<b>%(anzahl)s</b> Züge", True),
        ("%(count)s Züge", True),
        ('<b>%(count)s</b> "Züge"', True),
    ],
)
def test_a_broken_translation_is_noticed(translated, is_broken):
    assert bool(fault_in("<b>%(count)s</b> moves", translated)) == is_broken


@pytest.mark.parametrize("domain", DOMAINS)
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalog_is_whole_sound_and_compiled(language, domain):
    path = catalog(language, domain)
    source = polib.pofile(path)
    assert source.fuzzy_entries() == []
    faults = {
        (singular, form): fault
        for (_, singular, plural), forms in translations(source).items()
        for form in forms
        # French uses its singular for zero too, so that may have the number where English has not.
        if (fault := fault_in(singular, form)) and (not plural or fault_in(plural, form))
    }
    assert faults == {}
    compiled = polib.mofile(str(path.with_suffix(".mo")))
    assert translations(compiled) == translations(source), "Run `make messages`"


def test_xgettext_missed_no_message_in_javascript():
    """It can lose its place after a regular expression or in a template literal."""
    called = {
        polib.unescape(text)
        for script in (ROOT / "frontend/static").rglob("*.js")
        for _, text in CALL_IN_JAVASCRIPT.findall(script.read_text())
    }
    assert called == {entry.msgid for entry in polib.pofile(catalog(LANGUAGES[0], "djangojs"))}


@pytest.mark.slow
def test_the_catalogs_have_every_message_in_the_source(tmp_path):
    require("xgettext")
    for package in ("config", "frontend", "games", "leaderboards"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=shutil.ignore_patterns("*.pyc"))
    for file in ("Makefile", "manage.py"):
        shutil.copy(ROOT / file, tmp_path)
    subprocess.run(
        ["make", "messages", f"BIN={Path(sys.executable).parent}", "--old-file=.venv/.dev"],
        cwd=tmp_path,
        env=clean_environment(FREECELL_DATA_DIR=str(tmp_path / "data"), PYTHONPATH=str(tmp_path)),
        check=True,
    )
    for language in LANGUAGES:
        for domain in DOMAINS:
            kept, extracted = (
                translations(polib.pofile(catalog(language, domain, root))).keys()
                for root in (ROOT, tmp_path)
            )
            assert kept == extracted, f"Run `make messages`, and translate the {language} catalog"
