"""What the form of « À toi » is told: a place in the spreadsheet, buttons, and no Python."""

import json

import numpy as np
import pandas as pd
import pytest

from m11.api import picker

RNG = np.random.default_rng(0)
AGE = RNG.integers(20, 70, 100)
Y = np.where(AGE + RNG.logistic(0, 5, 100) > 45, "oui", "non")
FIRST_NO = int(np.argmax(Y == "non"))


def changed(values, rows, value):
    values = values.astype(object)
    values[rows] = value
    return values


def ask(folder, columns, remedies=()):
    pd.DataFrame({"âge": AGE, "y": Y} | columns).to_csv(folder / "a.csv", index=False)
    (folder / "request.json").write_text(json.dumps({"file": "a.csv", "target": "y", "remedies": remedies}))
    picker.answer(folder)
    return json.loads((folder / "answer.json").read_text())


@pytest.mark.parametrize(
    ("columns", "words", "examples"),
    [
        ({"y": changed(Y, 5, "?")}, "« y » n’a pas de valeur (« ? » à la ligne 7)", 99),
        ({"y": changed(Y, 5, "ouii")}, "(« ouii » à la ligne 7)", 99),
        ({"y": changed(Y, slice(75, None), "bof")}, "(« bof » à la ligne 77 ; 25 lignes en tout)", 100),
        ({"y": np.where(Y == "oui", "x", "")}, f"(cellule vide à la ligne {FIRST_NO + 2} ;", 100),
        ({"y": np.arange(100) > 96}, "« y » a une valeur trop rare (« true » à la ligne 99", None),
        ({"y": "oui"}, "« y » n’a qu’une valeur", None),
        ({"y": AGE / 7}, f"« y » a {len(set(AGE))} valeurs. Choisis", None),
        ({"âge": changed(AGE, FIRST_NO, 999)}, f"« âge » vaut 999 à la ligne {FIRST_NO + 2},", 99),
        ({"suite": np.where(Y == "oui", "réparée", "aucune")}, "Fuite possible : « suite = réparée »", 100),
    ],
)
def test_each_obstacle_is_placed_and_its_buttons_clear_it(tmp_path, columns, words, examples):
    (doubt,) = ask(tmp_path, columns)["doubts"]
    assert words in " ".join(doubt["text"].split())
    assert not any(word in doubt["text"] for word in ("sklearn", "folds", "depuis 0", "_"))
    assert bool(doubt["remedies"]) == (examples is not None)
    for remedy in doubt["remedies"]:
        assert ask(tmp_path, columns, [remedy["options"]])["report"]["examples"] == examples
