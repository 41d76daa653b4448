"""The docs' examples run against a real site, and print what the docs show."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import docs
from tests.support.programs import require

EXAMPLES = [example for page in docs.MANUAL for example in docs.examples(page)]
END_OF_COMMAND = "-- exit code"


@pytest.fixture
def run(sqlite_site, tmp_path):
    """Runs code as the site's operator would, in an empty folder. Returns all that it prints."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = sqlite_site.environment | {"PATH": path, "no_proxy": "127.0.0.1"}

    def run(interpreter, code):
        for program in {"curl", "jq"} & set(code.split()):
            require(program)
        done = subprocess.run(
            [*interpreter, "-c", code.replace(":8000", f":{sqlite_site.port}")],
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=300,
        )
        assert done.returncode == 0, done.stdout
        return done.stdout

    return run


def check(example, run):
    if example.language == "console":
        check_transcript(example.code, run)
        return
    interpreters = {"python": [sys.executable], "sh": ["bash", "-euo", "pipefail"]}
    printed = run(interpreters[example.language], example.code)
    assert example.output is None or docs.matches(example.output, printed), printed


def check_transcript(transcript, run):
    """Runs the commands after "$ " and "> " in one shell. Each must succeed."""
    steps = re.findall(r"^\$ (.*\n(?:> .*\n)*)((?:(?!\$ ).*\n)*)", transcript, re.MULTILINE)
    assert transcript.startswith("$ ")
    script = "".join(f'{command}echo "{END_OF_COMMAND} $?"\n' for command, _ in steps)
    printed = run(["bash", "-o", "pipefail"], script.replace("\n> ", "\n"))
    results = re.findall(rf"(.*?){END_OF_COMMAND} (\d+)\n", printed, re.DOTALL)
    for (command, shown), (output, exit_code) in zip(steps, results, strict=True):
        assert exit_code == "0", command + output
        assert docs.matches(shown, output), command + output


@pytest.mark.parametrize("example", EXAMPLES, ids=str)
def test_the_example_works(example, run):
    check(example, run)


@pytest.mark.parametrize(
    "block",
    [
        "console\n$ echo one\ntwo\n",
        "console\n$ echo one\n",
        "console\n$ echo one\none\n$ echo two\nt…e\n",
        "console\n$ false | cat\n",
        "sh\nfalse\ntrue\n",
        "python\nassert 1 == 2\n",
        "python\nprint(1)\n```\n\n```output\n2\n",
    ],
)
def test_a_wrong_example_fails(block, run, tmp_path):
    (page := tmp_path / "page.md").write_text(f"```{block}```\n", "utf-8")
    [example] = docs.examples(page)
    with pytest.raises(AssertionError):
        check(example, run)


def test_named_sockets_exist(sqlite_site):
    visitor = sqlite_site.visitor()
    no_such_socket = visitor.connect("/nothing").receive()
    paths = [path.replace("{page}", "leaderboards/solo") for path in docs.sockets_in_api_page()]
    assert "/games/{id}" in paths
    first_frames = {path: visitor.connect(path.replace("{id}", "x")).receive() for path in paths}
    assert [path for path, frame in first_frames.items() if frame == no_such_socket] == []
