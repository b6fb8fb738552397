import nbformat
import pytest
from nbclient import NotebookClient

FAULTY = """# %% [markdown]
# # Carnet

# %%
1 / 0

# %%
import warnings; warnings.warn("gare")

# %%
print(float("nan"))

# %%
# <solution>
answer = "faux"
# </solution>
answer

# %% [markdown]
# Il vaut 1,5.

# %%
import sys; sys.exit(0)

# %%
# <solution>
answer = 1
#</solution>
"""


def test_faults_in_the_notebook_are_caught_with_their_line(tiny):
    tiny.configure("m11-notebook: {source: tp.py}, ")
    tiny.write("tp.py", "\ufeff" + FAULTY.replace("\n", "\r\n"))
    faults = dict(line.split(": ", 1) for line in tiny.failure().splitlines()[1:])
    expected = {
        4: "ZeroDivisionError",
        7: "gare",
        10: "NaN",
        13: "faux",
        20: "1,5",
        22: "échoue",
        25: "</solution>",
    }
    assert set(faults) == {f"docs/tp.py:{line}" for line in expected}
    for line, cause in expected.items():
        assert cause in faults[f"docs/tp.py:{line}"]


@pytest.mark.parametrize(("name", "verdict"), [("m11-tp", "Pas encore tenté"), ("m11-tp-corrige", "Juste")])
def test_download_runs_in_a_fresh_kernel_outside_the_checkout(site, tmp_path, name, verdict):
    notebook = nbformat.read(site / "pratique" / f"{name}.ipynb", as_version=4)
    nbformat.validate(notebook)
    assert "pip install" in notebook.cells[0].source
    assert not any(
        mark in cell.source for cell in notebook.cells for mark in ("{{", "{#", ".md)", "<solution>")
    )
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    replies = [cell.outputs[-1].data["text/plain"] for cell in notebook.cells if "\ncheck(" in cell.source]
    assert len(replies) == 6
    assert all(verdict in reply for reply in replies)
