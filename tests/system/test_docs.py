"""The docs' examples are run."""

import re
import subprocess
import sys

import pytest

from tests.support.programs import ROOT


@pytest.mark.parametrize("page", ["api.md", "logs.md", "solver.md", "notation.md"])
def test_the_example_works(page, site, tmp_path):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)
    program = example.replace(":8000", f":{site.port}")
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
