"""Calling the browser's modules directly from a test."""

_IMPORT = """async (paths) => {
    const root = new URL("../", document.querySelector("script[type=module]").src);
    const modules = await Promise.all(paths.map((path) => import(`${root}${path}.js`)));
    window.js = Object.assign(window.js ?? {}, ...modules);
}"""

_ADD_ROOT = """async () => {
    const css = new URL("../../css/", document.querySelector("script[type=module]").src);
    for (const name of ["table", "cards"]) {
        const link = document.createElement("link");
        Object.assign(link, { rel: "stylesheet", href: `${css}${name}.css` });
        await new Promise((onload) => document.head.append(Object.assign(link, { onload })));
    }
    window.root = Object.assign(document.createElement("div"), { id: "table", className: "table" });
    document.body.append(root);
}"""


def import_modules(page, *paths):
    """Puts the exports of modules such as `rules/board` on the page's global `js`."""
    page.evaluate(_IMPORT, list(paths))


def add_table_root(page):
    """Adds an empty `#table` that fills the window, as the page's global `root`."""
    page.evaluate(_ADD_ROOT)


def as_json(board):
    """A board as the browser's rules hold it."""
    return {
        "variant": board.variant.as_json(),
        "columns": [list(map(str, column)) for column in board.columns],
        "cells": [card and str(card) for card in board.cells],
        "home": list(board.home),
    }
