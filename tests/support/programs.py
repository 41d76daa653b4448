"""Outside programs that some tests need, and waiting for them."""

import shutil
import signal
import socket
import time
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]


def require(name, *folders):
    for folder in (*folders, None):
        if found := shutil.which(name, path=folder):
            return found
    pytest.skip(f"{name} is not installed")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def restore_ctrl_c():
    """For `preexec_fn`. A background shell ignores SIGINT, and child processes inherit that."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def workers_of(pid):
    """The ids of a process's living solver workers."""
    children = psutil.Process(pid).children()
    return [child.pid for child in children if is_running(child.pid) and _is_worker(child)]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _is_worker(process):
    return "--multiprocessing-fork" in process.cmdline()


def eventually(check, seconds=20):
    """The first true value of `check()`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return value


def assert_unusable(done, cause):
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert cause in line
