from pathlib import Path

import pytest

# The invariants are in modules that pytest would not take for tests.
pytest.register_assert_rewrite(
    *(f"tests.state_machine.{path.stem}" for path in Path(__file__).parent.glob("*.py"))
)
