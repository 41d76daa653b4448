"""Django picks its database once per process, so the second database gets a second pytest."""

import subprocess
import sys

from tests.support.programs import ROOT
from tests.support.site import clean_environment


def test_every_test_of_the_database_passes_on_postgresql_too(postgresql):
    # In one process: with more processes than cores, other workers' tests would miss their times.
    options = ["-q", "-m", "database and not migrates", "-p", "no:cacheprovider"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *options],
        env=clean_environment(TEST_DATABASE_URL=postgresql.new_database(migrated=True)),
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
