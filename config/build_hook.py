"""Compiles the solver's kernel when a wheel is built. If that fails, it leaves the module out.

The kernel's files are joined into one module, so that the C compiler can inline across them, and
their annotations are restated in the terms of Cython's pure-Python mode. So the source stays plain
Python, which mypy checks and which runs without Cython.
"""

import ast
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_C_TYPES = {"int": "cython.longlong", "bool": "cython.bint", "Ints": "cython.longlong[::1]"}
_DIRECTIVES = {
    "language_level": 3,
    "cdivision": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "auto_pickle": False,
}


class CompileKernel(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from games.solver.compiled import MODULE_NAME, SOURCES

        self._folder = TemporaryDirectory()
        try:
            module = compile_kernel(SOURCES, MODULE_NAME, Path(self._folder.name))
        # Whatever has failed, the same source runs uncompiled.
        except Exception as error:
            self.app.display_warning(f"The solver will run uncompiled, and slower: {error}")
            return
        build_data["force_include"][str(module)] = module.name
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._folder.cleanup()


def compile_kernel(sources: list[Path], name: str, folder: Path) -> Path:
    """Returns the extension module's file."""
    # Imported here, so that a tool that cannot be loaded is a failure like any other.
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    joined = ast.parse("\n".join(source.read_text("utf-8") for source in sources))
    translated = folder / f"{name}.py"
    translated.write_text(f"import cython\n{ast.unparse(_ToCython().visit(joined))}", "utf-8")
    # Debugging symbols would add a third to the time that an installation waits.
    flags = [] if sys.platform == "win32" else ["-g0"]
    extension = Extension(name, [str(translated)], extra_compile_args=flags)
    modules = cythonize([extension], compiler_directives=_DIRECTIVES, quiet=True)  # type: ignore[no-untyped-call]
    build = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    build.build_lib = build.build_temp = str(folder)
    build.ensure_finalized()
    build.run()
    return Path(build.get_ext_fullpath(name))


class _ToCython(ast.NodeTransformer):
    """Classes become C structs, functions C functions, and `Final` names their values."""

    def __init__(self) -> None:
        self._constants: dict[str, int] = {}

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self.generic_visit(node)
        node.body = [_declared(statement) for statement in node.body]
        return node

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.AST | None:
        return None if str(node.module).startswith("games.solver.kernel") else node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        self.generic_visit(node)
        node.body = [_declared(statement) for statement in node.body]
        node.decorator_list += [_parse("cython.final"), _parse("cython.cclass")]
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        for argument in node.args.args:
            argument.annotation = argument.annotation and _c_type(argument.annotation)
        # Unless some result stands for an error, every call is followed by a slow check for one.
        result = ast.unparse(node.returns) if node.returns else "None"
        node.returns = _c_type(node.returns) if node.returns and result != "None" else None
        if result in ("int", "bool"):
            node.decorator_list.append(_parse("cython.exceptval(-1, check=True)"))
        if integers := ", ".join(f"{name}={_C_TYPES['int']}" for name in _unannotated_locals(node)):
            node.decorator_list.append(_parse(f"cython.locals({integers})"))
        if node.name != "__init__":
            kind = "cython.cfunc" if node.name.startswith("_") else "cython.ccall"
            node.decorator_list += [_parse(kind), _parse("cython.inline")]
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST | None:
        self.generic_visit(node)
        annotation = ast.unparse(node.annotation)
        if annotation == "Final" and node.value:
            self._constants[ast.unparse(node.target)] = eval(ast.unparse(node.value))
        node.annotation = _c_type(node.annotation)
        return None if annotation in ("Final", "TypeAlias") else node

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(self._constants[node.id]) if node.id in self._constants else node


def _declared(statement: ast.stmt) -> ast.stmt:
    """A variable of a module or a class, as a C variable. Other statements stay as they are."""
    if not isinstance(statement, ast.AnnAssign):
        return statement
    name, c_type = ast.unparse(statement.target), ast.unparse(statement.annotation)
    rest = ast.unparse(statement.value) if statement.value else "visibility='readonly'"
    return ast.parse(f"{name} = cython.declare({c_type}, {rest})").body[0]


def _unannotated_locals(function: ast.FunctionDef) -> list[str]:
    nodes = list(ast.walk(function))
    stored = {one.id for one in nodes if isinstance(one, ast.Name) and type(one.ctx) is ast.Store}
    annotated = {ast.unparse(one.target) for one in nodes if isinstance(one, ast.AnnAssign)}
    return sorted(stored - annotated - {argument.arg for argument in function.args.args})


def _c_type(annotation: ast.expr) -> ast.expr:
    text = ast.unparse(annotation)
    return _parse(_C_TYPES.get(text, text))


def _parse(expression: str) -> ast.expr:
    return ast.parse(expression, mode="eval").body
