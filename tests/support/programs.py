"""Outside programs that some tests need, and waiting for them."""

import fcntl
import os
import shutil
import signal
import socket
import termios
import time
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
# The limit of a wait, which only keeps a broken test from hanging.
PATIENCE_S = 60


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


def has_a_job_waiting(worker):
    """Whether a stopped worker has been sent anything through its pipes."""
    files = Path(f"/proc/{worker}/fd").iterdir()
    return any(_has_bytes(file) for file in files if int(file.name) > 2 and file.is_fifo())


def _has_bytes(pipe):
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as end:
        return any(fcntl.ioctl(end, termios.FIONREAD, bytes(4)))


def eventually(check, seconds=PATIENCE_S):
    """The first true value of `check()`."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.05)
    return value


def assert_unusable(done, cause):
    assert (done.returncode, done.stdout) == (2, "")
    [line] = done.stderr.splitlines()
    assert cause in line
