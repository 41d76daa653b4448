"""Choosing between the kernel's source and the module that the installation compiled from it.

Compiling takes about 17 CPU seconds, and never happens while the site runs. An edit to the kernel
runs uncompiled until the project is installed again, which `make` does.
"""

from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

__all__ = ["IS_COMPILED", "MODULE_NAME", "SOURCES", "kernel"]

SOURCES = [
    Path(__file__).parent / "kernel" / f"{name}.py"
    for name in ("arrays", "positions", "moves", "tables", "estimates", "bounds", "searches")
]
"""Each uses only those before it."""

_DIGEST = sha256(b"".join(source.read_bytes() for source in SOURCES)).hexdigest()
MODULE_NAME = f"_freecell_kernel_{_DIGEST[:16]}"
"""It changes with the source, so a module that was compiled before an edit is never used."""

if TYPE_CHECKING:
    from games.solver import kernel
else:
    try:
        kernel = import_module(MODULE_NAME)
    except ImportError:
        kernel = import_module("games.solver.kernel")

IS_COMPILED = kernel.__name__ == MODULE_NAME
