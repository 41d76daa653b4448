import subprocess

import pytest

from tests.support.site import PROGRAM, clean_environment


@pytest.fixture
def run(tmp_path):
    def command(*arguments, stdin="", **environment):
        return subprocess.run(
            [PROGRAM, *arguments],
            env=clean_environment(FREECELL_DATA_DIR=str(tmp_path / "data")) | environment,
            cwd=tmp_path,
            input=stdin,
            capture_output=True,
            text=True,
            timeout=60,
        )

    return command
