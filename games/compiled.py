"""Which source files an installation compiles, and finding what it has compiled from them.

Compiling never happens while the site runs. An edited file runs uncompiled until the project is
installed again, which `make` does. `config/build_hook.py` does the compiling.
"""

import sys
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from types import ModuleType


@dataclass(frozen=True)
class Unit:
    """Modules of one package that are compiled as one, so that calls between them are C calls."""

    package: str
    modules: tuple[str, ...]
    """Each imports, of its own package, only those before it."""

    @property
    def sources(self) -> list[Path]:
        folder = Path(__file__).parents[1].joinpath(*self.package.split("."))
        return [folder / f"{module}.py" for module in self.modules]

    @cached_property
    def name(self) -> str:
        """It changes with the source, so what was compiled before an edit is never used."""
        digest = sha256(b"".join(source.read_bytes() for source in self.sources)).hexdigest()
        return f"_freecell_{self.package.rpartition('.')[2]}_{digest[:16]}"

    def find(self) -> ModuleType | None:
        try:
            return import_module(self.name)
        except ImportError:
            return None

    def replace_source(self) -> None:
        """Have every later import of one of the modules get the compiled one, if there is one."""
        if compiled := self.find():
            sys.modules.update({f"{self.package}.{module}": compiled for module in self.modules})


KERNEL = Unit(
    "games.solver.kernel",
    ("arrays", "positions", "moves", "tables", "estimates", "bounds", "searches"),
)
RULES = Unit(
    "games.rules",
    ("cards", "deal_numbers", "variants", "board", "deals", "moves", "autoplay", "lines"),
)
LOG = Unit("games.log", ("actions", "events", "fields", "state", "decisions", "projection"))
UNITS = KERNEL, RULES, LOG
