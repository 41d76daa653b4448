"""Restating plain Python in the terms of Cython's pure-Python mode.

So the source stays plain Python, which mypy checks and which runs without Cython.
"""

import ast
from typing import TypeGuard

from games.compiled import KERNEL, Unit

_C_TYPES = {"int": "cython.longlong", "bool": "cython.bint", "Ints": "cython.longlong[::1]"}


def translate(unit: Unit) -> str:
    """The unit's files as one module, so that the C compiler can inline across them."""
    joined = ast.parse("\n".join(source.read_text("utf-8") for source in unit.sources))
    joined.body = [
        statement
        for statement in joined.body
        if not isinstance(statement, ast.ImportFrom)
        or not str(statement.module).startswith((unit.package, "dataclasses"))
    ]
    _check_names_differ(joined)
    translator = _Kernel() if unit is KERNEL else _Values(joined)
    heading = f"# cython: language_level=3, {translator.DIRECTIVES}\nimport cython"
    return f"{heading}\n{ast.unparse(ast.fix_missing_locations(translator.visit(joined)))}"


def _check_names_differ(module: ast.Module) -> None:
    """Otherwise one file's name would silently stand for another's."""
    names: list[str] = []
    for statement in module.body:
        match statement:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                names.append(name)
            case ast.Assign([target]) | ast.AnnAssign(target):
                names += [part.id for part in ast.walk(target) if isinstance(part, ast.Name)]
    if twice := {name for name in names if names.count(name) > 1}:
        raise ValueError(f"Two files that are compiled together define {', '.join(sorted(twice))}")


class _Values(ast.NodeTransformer):
    """For code that reads input from outside, and so must keep Python's checks.

    Dataclasses become C structs, and functions C functions where Cython allows it. Numbers stay
    Python's, and indexes are checked. The one difference is that an argument which is annotated as
    a dataclass, tuple, list or dict must be one.
    """

    DIRECTIVES = "binding=True"

    def __init__(self, module: ast.Module) -> None:
        self._structs = {node.name for node in module.body if _is_dataclass(node)}

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self.generic_visit(node)
        _make_c_functions(node.body)
        return node

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        # Python reads the annotations of a named tuple, so only its methods may change.
        if not _is_dataclass(node):
            node.body = [
                self.visit(one) if isinstance(one, ast.FunctionDef) else one for one in node.body
            ]
            return node
        self.generic_visit(node)
        _make_c_functions(node.body)
        options = ast.unparse(node.decorator_list[0]).replace(", slots=True", "")
        node.decorator_list = [_parse("cython.cclass"), _parse(f"cython.dataclasses.{options}")]
        for one in node.body:
            if isinstance(one, ast.AnnAssign) and isinstance(one.value, ast.Call):
                one.value.func = _parse(f"cython.dataclasses.{ast.unparse(one.value.func)}")
        # Cython takes a field's docstring for a statement, which a C struct cannot have.
        node.body[1:] = [one for one in node.body[1:] if not isinstance(one, ast.Expr)]
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        node.returns = node.returns and self._type(node.returns)
        return node

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = node.annotation and self._type(node.annotation)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        self.generic_visit(node)
        node.annotation = self._type(node.annotation)
        return node

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        """C code may set the fields of a frozen dataclass, and has no other way to."""
        match node.value:
            case ast.Call(function, [owner, ast.Constant(str(name)), value]) if (
                ast.unparse(function) == "object.__setattr__"
            ):
                return ast.Assign([ast.Attribute(owner, name, ast.Store())], value)
        return node

    def _type(self, annotation: ast.expr) -> ast.expr:
        """Cython would refuse a subclass for `str`, such as a card, so few types are kept."""
        name = ast.unparse(annotation).strip("'").partition("[")[0]
        is_optional = ast.unparse(annotation).strip("'").endswith("| None")
        is_kept = not is_optional and name in {*self._structs, "tuple", "list", "dict"}
        return _parse(name if is_kept else "object")


def _is_dataclass(node: ast.stmt) -> TypeGuard[ast.ClassDef]:
    decorators = node.decorator_list if isinstance(node, ast.ClassDef) else []
    return any(ast.unparse(decorator).startswith("dataclass") for decorator in decorators)


def _make_c_functions(statements: list[ast.stmt]) -> None:
    closures = ast.Lambda | ast.GeneratorExp | ast.Yield | ast.FunctionDef
    for one in statements:
        if (
            isinstance(one, ast.FunctionDef)
            and not (one.decorator_list or one.args.kwonlyargs or one.name.startswith("__"))
            and not any(isinstance(part, closures) for part in ast.walk(one) if part is not one)
        ):
            one.decorator_list.append(_parse("cython.ccall"))


class _Kernel(ast.NodeTransformer):
    """Classes become C structs, functions C functions, and `Final` names their values."""

    DIRECTIVES = (
        "cdivision=True, boundscheck=False, wraparound=False, initializedcheck=False, "
        "auto_pickle=False"
    )

    def __init__(self) -> None:
        self._constants: dict[str, int] = {}

    def visit_Module(self, node: ast.Module) -> ast.AST:
        self.generic_visit(node)
        node.body = [_declared(statement) for statement in node.body]
        return node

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
