"""The docs point at pages, headings and source files that exist."""

import re

import pytest

from tests.support.programs import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)$", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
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
