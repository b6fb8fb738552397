"""La validation croisée du chemin, sous la forme qu’attend scikit-learn."""

import warnings
from collections.abc import Sequence
from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.feature_selection import SelectorMixin
from sklearn.model_selection import BaseCrossValidator, StratifiedKFold, check_cv
from sklearn.utils import Tags
from sklearn.utils.multiclass import type_of_target
from sklearn.utils.validation import check_is_fitted, validate_data

from m11.api.checking.examples import TWO_CLASSES, Examples, check_aligned, read_examples
from m11.api.checking.matrix import check_columns, read_matrix
from m11.api.results.cross_validation import Rule, index_of, validate
from m11.arrays import Array
from m11.core.logistic.loss import sigmoid
from m11.studies.cross_validation import Split


class LogisticPathCV(ClassifierMixin, SelectorMixin, BaseEstimator):
    """`cross_validate_path` en estimateur de scikit-learn : il prédit, et il sélectionne des colonnes.

    Il se place dans un `Pipeline`, à la fin ou avant un autre modèle, et se passe à `cross_validate`.
    Il prédit `classes_[1]`, la plus grande des deux étiquettes. `Cs`, `l1_ratio` et `standardize` sont ceux
    de `cross_validate_path`.

    Args:
        cv: Un nombre de plis, ou un découpeur de scikit-learn, comme `GroupKFold()`.
        rule: `"1se"` pour la règle de l’erreur type, `"min"` pour le minimum.
        random_state: La graine du mélange, quand `cv` est un nombre.

    Attributes:
        C_ (float): Le C choisi.
        coef_ (Array): Les poids, dans les unités de X, sur une seule ligne.
        intercept_ (Array): Le biais.
        classes_ (numpy.ndarray): Les deux étiquettes.
        result_ (CrossValidation): Toute la validation croisée. Elle garde une copie des données.

    Examples:
        >>> import m11
        >>> regions = m11.datasets.memory_regions()
        >>> model = m11.LogisticPathCV().fit(regions.X_train, regions.y_train)
        >>> model.get_feature_names_out(regions.names).tolist()
        ['log_acces', 'depuis_dernier', 'pic_imminent']
    """

    def __init__(
        self,
        Cs: ArrayLike | None = None,
        *,
        l1_ratio: float = 1.0,
        standardize: bool = True,
        cv: int | BaseCrossValidator = 5,
        rule: Rule = "1se",
        random_state: int | None = 0,
    ) -> None:
        self.Cs = Cs
        self.l1_ratio = l1_ratio
        self.standardize = standardize
        self.cv = cv
        self.rule = rule
        self.random_state = random_state

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        groups: ArrayLike | None = None,
        *,
        feature_names: Sequence[str] | None = None,
    ) -> Self:
        """Choisit C, puis apprend les poids sur toutes les lignes.

        Args:
            X: Une ligne pour chaque exemple.
            y: Deux étiquettes distinctes.
            groups: Le groupe de chaque ligne, pour un découpeur qui ne sépare pas les groupes.
            feature_names: Le nom des colonnes, si X n’est pas un DataFrame. Un DataFrame à prédire
                devra porter ces noms, dans cet ordre.

        Raises:
            ValueError: Si une entrée est inutilisable, ou si un pli s’entraîne sur une seule classe.

        Warns:
            UserWarning: Si une valeur aberrante décide du choix de C.
        """
        if isinstance(self.Cs, Integral):  # Pour `LogisticRegressionCV`, c’est le nombre de valeurs.
            raise ValueError("Cs est la liste des valeurs de C, pas leur nombre : omets-le.")
        check_aligned(X, y)
        check_aligned(X, groups, "groups")
        _screen(X)
        if np.ma.is_masked(y):
            raise ValueError("y a des valeurs masquées : retire ces lignes.")
        rows, labels = validate_data(self, X, y, dtype=np.float64, ensure_min_samples=2)
        if (kind := type_of_target(labels, raise_unknown=True)) != "binary":
            # scikit-learn reconnaît ce refus à ses mots anglais.
            raise ValueError(f"{TWO_CLASSES} (Only binary classification is supported. y: {kind}.)")
        names = getattr(self, "feature_names_in_", None) if feature_names is None else feature_names
        examples = read_examples(rows, labels, names)
        splits = self._splits(examples, labels, groups)
        self.result_ = validate(examples, splits, self.Cs, self.l1_ratio, self.standardize)
        if self.result_._undecided:
            warnings.warn(self.result_.note, stacklevel=2)
        index, (coefs, intercepts) = index_of(self.result_, self.rule), self.result_.path.original_units()
        self.C_, self.classes_ = float(self.result_.Cs[index]), np.unique(labels)
        self.coef_, self.intercept_ = coefs[[index]], intercepts[[index]]
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """Renvoie le logit de `classes_[1]` pour chaque ligne."""
        rows = validate_data(self, self._like_training(X), dtype=np.float64, reset=False)
        return rows @ self.coef_[0] + self.intercept_[0]

    def transform(self, X: ArrayLike) -> Any:
        """Ne garde de X que les colonnes dont le poids n’est pas nul."""
        return super().transform(self._like_training(X))

    def predict_proba(self, X: ArrayLike) -> Array:
        """Renvoie, pour chaque ligne, la probabilité des deux classes."""
        return sigmoid(np.outer(self.decision_function(X), [-1, 1]))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Renvoie la classe la plus probable de chaque ligne."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _get_support_mask(self) -> np.ndarray:
        check_is_fitted(self)
        return self.coef_[0] != 0

    def _like_training(self, X: Any) -> Any:
        """Vérifie les colonnes de X. Si scikit-learn ignore leurs noms, il ne reçoit que leurs valeurs."""
        check_is_fitted(self)
        _screen(X)
        path = self.result_.path
        shape = X.shape if hasattr(X, "shape") else np.asarray(X).shape
        names = tuple(getattr(self, "feature_names_in_", path.feature_names))
        header = tuple(map(str, X.columns)) if hasattr(X, "columns") and path._named else None
        if len(shape) == 2:  # scikit-learn reconnaît ce refus à ses mots anglais.
            english = f"{shape[1]} features, but LogisticPathCV is expecting {len(names)} features as input"
            check_columns(header, shape[1], names, f" (X has {english}.)")
        return np.asarray(X) if header and not hasattr(self, "feature_names_in_") else X

    def _splits(self, examples: Examples, labels: np.ndarray, groups: ArrayLike | None) -> list[Split]:
        splitter = self.cv
        if isinstance(splitter, Integral):
            if groups is not None:
                raise ValueError("Un nombre de plis ignore groups : passe cv=StratifiedGroupKFold().")
            splitter = StratifiedKFold(splitter, shuffle=True, random_state=self.random_state)
        rows = np.arange(len(labels))  # Un pli peut aussi être donné par un masque.
        pairs = check_cv(splitter, labels, classifier=True).split(examples.matrix.values, labels, groups)
        splits = [(rows[train], rows[test]) for train, test in pairs]
        if len(splits) < 2:
            raise ValueError("cv doit donner deux plis au moins : l’erreur type vient de leurs écarts.")
        if any(len(set(examples.positive[train])) < 2 or not len(test) for train, test in splits):
            raise ValueError(
                "Chaque pli doit s’entraîner sur les deux classes, et garder une ligne à prédire."
            )
        return splits


def _screen(X: ArrayLike) -> None:
    """Refuse les dates et les valeurs masquées, que scikit-learn lirait comme des nombres."""
    if hasattr(X, "columns") or np.ma.is_masked(X) or (isinstance(X, np.ndarray) and X.dtype.kind in "mM"):
        read_matrix(X)
