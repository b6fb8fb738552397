import pytest

from m11.site.run import pictures


@pytest.fixture
def states(root):
    """Every checked state of an explorer, drawn by its own script."""
    return lambda explorer: pictures.read(explorer, name="x", docs=root / "docs")[1].states
