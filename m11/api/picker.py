"""Ce que calcule, dans le navigateur du lecteur, le formulaire de « À toi »."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np

import m11
from m11.api.reading.doubts import Doubt, Remedy, TableError, ignoring, merged, place, skipping, written
from m11.api.results.suspects import separating
from m11.api.wording import line, quote, some

_FOLDS, _MOST_CLASSES = 5, 10


def answer(folder: Path = Path()) -> None:
    """Répond dans `answer.json` à `request.json`, qui donne un fichier, sa cible et les remèdes choisis.

    Sans cible, la réponse est la liste des colonnes. Un refus donne des obstacles, pas une exception.
    """
    request = json.loads((folder / "request.json").read_bytes())
    try:
        if "target" in request:
            reply = _study(folder, **request)
        else:
            reply = {"columns": m11.list_columns(folder / request["file"])}
    except TableError as error:
        reply = {"doubts": list(map(_shown, error.doubts)), "curable": error.options is not None}
    except (ValueError, m11.ConvergenceError) as error:
        reply = {"doubts": [_shown(Doubt(str(error)))]}
    (folder / "answer.json").write_text(json.dumps(reply), encoding="utf-8")


def _study(folder: Path, file: str, target: str, remedies: list[dict[str, Any]]) -> dict[str, Any]:
    options = merged({}, remedies)
    positive = options.pop("positive", None)
    table = m11.read_table(folder / file, target, **options)
    y = table.y if positive is None else table.y == positive
    _check_classes(table, y)
    cv = m11.cross_validate_path(table.X, y, feature_names=table.names, folds=_FOLDS)
    caution = Doubt(cv.note)
    if outlier := cv._outlier:
        rows = table.rows[outlier.rows].tolist()
        text = cv.note.replace(line(outlier.rows[0]), f"la ligne {rows[0]}")
        caution = Doubt(text, outlier.feature, rows, skipping(rows))
    elif feature := separating(table.X, y == cv.path.classes[1], table.names):
        column = feature if feature in table._codings else feature.rpartition(" = ")[0]
        caution = Doubt(cv.note, column, (), [ignoring(column)])
    doubts = [_shown(caution)] if cv.note else []
    if cv._undecided:
        return {"doubts": doubts}
    report = {
        "examples": len(y),
        "positive": str(cv.path.classes[1] if positive is None else positive),
        "names": table.names,
        "Cs": cv.Cs.tolist(),
        "paths": cv.path.coefs.T.tolist(),
        "C": cv.C_1se,
        "selected": list(cv.selected().items()),
        "reading": table._summary()[1:],
        "call": f"m11.read_table({written(options, file, target)})",
    }
    return {"doubts": doubts, "report": report}


def _check_classes(table: "m11.Table", y: np.ndarray) -> None:
    """Refuse une cible qui n’a pas deux classes assez fournies, avec ce que la page peut y faire."""
    counts = Counter(y.tolist())
    classes = [label for label, _ in counts.most_common()]
    frequent = [label for label in classes if counts[label] >= _FOLDS]
    if len(classes) == len(frequent) == 2:
        return
    odd = np.isin(y, classes[2:] if len(classes) > 2 else classes[-1:])
    rows, remedies = table.rows[odd].tolist(), []
    cited = f"({quote(y[odd][0])} {place(rows)})"
    if len(classes) == 1:
        found = f"n’a qu’une valeur {cited}. Choisis une colonne qui en a deux."
    elif len(classes) == 2:
        found = f"a une valeur trop rare {cited}. Il en faut {_FOLDS} exemples au moins : ajoute des lignes."
    elif len(classes) > _MOST_CLASSES and len(frequent) != 2:
        found = f"a {len(classes)} valeurs. Choisis une colonne qui en a deux, ou vois « Prédire un nombre »."
    else:
        found = f"a d’autres valeurs que {some(classes[:2])} {cited}. Il n’en faut que deux."
        if len(frequent) == 2:
            remedies = skipping(rows)
        if not remedies and len(classes) <= _MOST_CLASSES:
            remedies = [Remedy(f"Opposer {quote(label)} au reste", {"positive": label}) for label in frequent]
    raise TableError("", [Doubt(f"La colonne {quote(table.target)} {found}", table.target, rows, remedies)])


def _shown(doubt: Doubt) -> dict[str, Any]:
    return {"text": doubt.text, "remedies": [remedy._asdict() for remedy in doubt.remedies]}
