#!/usr/bin/env python
"""Django's commands in a checkout; the same as `freecell-arena manage`."""

import sys

from config.cli import main

if __name__ == "__main__":
    main(["manage", *sys.argv[1:]])
