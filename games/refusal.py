"""The one way in which the product says no."""


class Refusal(Exception):
    """A request that was turned down: a stable `code` for programs, a `message` for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class Malformed(Refusal, ValueError):
    """Input that means nothing, as opposed to a request that the rules forbid."""

    def __init__(self, message: str) -> None:
        super().__init__("malformed", message)
        # Pickle calls the class with `args`, as when the error crosses a process boundary.
        self.args = (message,)


def excerpt(value: object) -> str:
    """Quote untrusted input in a message: short, and on one line."""
    text = repr(value)
    return text if len(text) <= 40 else text[:39] + "…"
