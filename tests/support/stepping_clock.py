"""The command line, on a machine whose clock is set back an hour by SIGUSR1. Run as a module."""

import signal
import time

import time_machine

from config.cli import main

if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, lambda *_: time_machine.travel(time.time() - 3600).start())
    main()
