"""The kernel: compiled if the installation could compile it, and otherwise its source."""

from importlib import import_module
from typing import TYPE_CHECKING

from games.compiled import KERNEL

__all__ = ["IS_COMPILED", "kernel"]

if TYPE_CHECKING:
    from games.solver import kernel
else:
    kernel = KERNEL.find() or import_module(KERNEL.package)

IS_COMPILED = kernel.__name__ == KERNEL.name
