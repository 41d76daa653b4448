"""Compiles the solver's kernel, the rules and the log when a wheel is built.

If that fails, it leaves the compiled modules out, and the same source runs as plain Python.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Compile(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        self._folder = TemporaryDirectory()
        try:
            modules = compile_units(Path(self._folder.name))
        # Whatever has failed, the same source runs uncompiled.
        except Exception as error:
            self.app.display_warning(f"The solver will run uncompiled, and slower: {error}")
            return
        build_data["force_include"] |= {str(module): module.name for module in modules}
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def compile_units(folder: Path) -> list[Path]:
    """Returns the extension modules' files."""
    # Imported here, so that a tool that cannot be loaded is a failure like any other.
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    from config.cython_source import translate
    from games.compiled import UNITS

    # Debugging symbols would add a third to the time that an installation waits.
    flags = [] if sys.platform == "win32" else ["-g0"]
    extensions = []
    for unit in UNITS:
        translated = folder / f"{unit.name}.py"
        translated.write_text(translate(unit), "utf-8")
        extensions.append(Extension(unit.name, [str(translated)], extra_compile_args=flags))
    modules = cythonize(extensions, quiet=True)  # type: ignore[no-untyped-call]
    build = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    build.build_lib = build.build_temp = str(folder)
    build.parallel = len(UNITS)
    build.ensure_finalized()
    build.run()
    return [Path(build.get_ext_fullpath(unit.name)) for unit in UNITS]
