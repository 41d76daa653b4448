"""The docs point at pages, headings and source files that exist."""

import re

import pytest

from tests.support.docs import MANUAL, each_page
from tests.support.programs import ROOT


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


@each_page
def test_named_source_files_exist(page):
    source = r"`((?:config|frontend|games|leaderboards|tests)/[\w/.-]+)`"
    named = re.findall(source, page.read_text("utf-8"))
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_pages_that_the_source_names_exist():
    folders = [ROOT / name for name in ("config", "frontend", "games", "leaderboards", "tests")]
    files = [file for folder in folders for file in folder.rglob("*.py")]
    named = {
        page for file in files for page in re.findall(r"docs/[\w-]+\.md", file.read_text("utf-8"))
    }
    assert [page for page in named if not (ROOT / page).exists()] == []
