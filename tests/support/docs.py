"""Reading the docs: their pages, their examples and the names that they set as code."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support.programs import ROOT

MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", MANUAL, ids=lambda page: page.name)

_BLOCK = re.compile(
    r"^(?P<skipped><!-- not run: .+? -->\n)?```(?P<language>\w*)\n(?P<code>(?s:.*?))^```\n"
    r"(?:\n```output\n(?P<output>(?s:.*?))^```\n)?",
    re.MULTILINE,
)


class Example(NamedTuple):
    page: Path
    line: int
    language: str
    code: str
    output: str | None
    """The `output` block that follows it, if one does."""

    def __str__(self):
        return f"{self.page.name}:{self.line}"


def examples(page):
    """The page's fenced blocks, except diagrams and those that a comment marks as not run."""
    text = page.read_text("utf-8")
    return [
        Example(
            page, text.count("\n", 0, block.start()) + 1, *block.group("language", "code", "output")
        )
        for block in _BLOCK.finditer(text)
        if not block["skipped"] and block["language"] != "mermaid"
    ]


def code_in(page):
    """Each span in backticks, and each line of a shell block or an indented one."""
    text = page.read_text("utf-8")
    prose = _BLOCK.sub("", text)
    shell = [block["code"] for block in _BLOCK.finditer(text) if block["language"] == "sh"]
    return [
        *re.findall(r"`([^`\n]+)`", prose),
        *re.findall(r"^    (\S.*)", prose, re.MULTILINE),
        *(line.partition(" #")[0].strip() for block in shell for line in block.splitlines()),
    ]


def sockets_in_api_page():
    """The paths that it names under "Sockets"."""
    text = (ROOT / "docs" / "api.md").read_text("utf-8")
    section = text.partition("\n## Sockets\n")[2].partition("\n## ")[0]
    return sorted(set(re.findall(r"`(/(?!ws/v1`)[^`]*)`", section)))


def matches(shown, actual):
    """Whether an output is as the docs show it, where "…" stands for any text."""
    pattern = ".*".join(map(re.escape, shown.strip().split("…")))
    return re.fullmatch(pattern, actual.strip(), re.DOTALL) is not None
