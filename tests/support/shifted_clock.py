"""The command line, with a clock that is `CLOCK_SHIFT_S` seconds ahead. Run as a module."""

import os
import time

import time_machine

from config.cli import main

if __name__ == "__main__":
    time_machine.travel(time.time() + float(os.environ["CLOCK_SHIFT_S"])).start()
    main()
