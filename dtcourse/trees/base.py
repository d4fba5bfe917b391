"""What all the estimators share: scikit-learn's protocol, and reading the training data."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.exceptions import NotFittedError

from dtcourse.trees.arrays import Array, Floats
from dtcourse.trees.columns import Column, encode, learn_columns
from dtcourse.trees.criteria import FOR_CLASSES, FOR_NUMBERS
from dtcourse.trees.grow import Sample, grow
from dtcourse.trees.labels import read_labels, read_like, read_numbers, read_weights, weigh_classes
from dtcourse.trees.ranks import Ranks, rank_table
from dtcourse.trees.rules import Rules
from dtcourse.trees.settings import (
    check_settings,
    one_of,
    refuse_too_many_classes,
    require,
    rules_from,
)
from dtcourse.trees.targets import Classes, Numbers, Target
from dtcourse.trees.tree import Tree, vote


class Training(NamedTuple):
    """A training table, read and ranked once for however many trees."""

    table: Ranks
    target: Target
    sample_weight: Floats | None
    weights: Floats | None
    """The sample weights times the class weights."""
    rules: Rules
    rng: np.random.Generator

    @property
    def everything(self) -> Sample:
        return Sample.of(np.arange(len(self.target.y)), self.weights)

    def grow(self, samples: Iterable[Sample]) -> Iterator[Tree]:
        return grow(self.table, self.target, self.rules, samples, self.rng)


@dataclass(eq=False, repr=False, kw_only=True)
class Model(BaseEstimator):
    """A model made of trees. The parameters are described in docs/library.md."""

    max_depth: int | None = None
    min_samples_split: int | float = 2
    min_samples_leaf: int | float = 1
    min_weight_fraction_leaf: float = 0.0
    min_impurity_decrease: float = 0.0
    min_relative_decrease: float | None = None
    max_leaf_nodes: int | None = None
    max_features: int | float | str | None = None
    multiway: bool = False
    max_exhaustive: int = 10
    random_state: Any = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """Learn from a table X and its targets y."""
        training = self.read(X, y, sample_weight)
        for name in [name for name in vars(self) if name.endswith("_") and name[0] != "_"]:
            delattr(self, name)
        self.learn(training)
        self.columns_: tuple[Column, ...] = training.table.columns
        self.n_features_in_ = len(self.columns_)
        if self.columns_[0].named:
            self.feature_names_in_ = np.array([column.name for column in self.columns_], object)
        if training.target.classes is not None:
            self.classes_ = training.target.classes
        return self

    def read(self, X: Any, y: Any, sample_weight: Any = None) -> Training:
        """Check the parameters and the data, and rank the columns."""
        check_settings(vars(self))
        matrix, columns = learn_columns(X)
        target = self.read_target(y, len(matrix))
        weights = sample_weight = read_weights(sample_weight, len(matrix))
        rules = rules_from(vars(self), *matrix.shape)
        if isinstance(target, Classes):
            n_trees = getattr(self, "n_estimators", 1)
            refuse_too_many_classes(len(target.classes), len(matrix), columns, rules, n_trees)
            by_class = getattr(self, "class_weight", None)
            weights = weigh_classes(by_class, target.y, target.classes, sample_weight)
        rng = np.random.default_rng(self.random_state)
        return Training(rank_table(matrix, columns), target, sample_weight, weights, rules, rng)

    def encode(self, X: Any) -> Array:
        """New rows as the matrix of floats that the trees read."""
        self.require_fit()
        return encode(X, self.columns_, type(self).__name__)

    def predict(self, X: Any) -> Array:
        """A label or a number for each row."""
        return self.predict_encoded(self.encode(X))

    def predict_encoded(self, encoded: Array) -> Array:
        return self.decide(self.estimate(encoded))

    def require_fit(self) -> None:
        if not hasattr(self, "columns_"):
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet. Call fit first.")

    def read_target(self, y: Any, n_rows: int) -> Target:
        raise NotImplementedError

    def learn(self, training: Training) -> None:
        raise NotImplementedError

    def estimate(self, encoded: Array) -> Floats:
        """For each row, the probability of each class, or the predicted number."""
        raise NotImplementedError

    def decide(self, estimates: Floats) -> Array:
        raise NotImplementedError

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class Classifier(ClassifierMixin, Model):
    """A model of labels."""

    def read_target(self, y: Any, n_rows: int) -> Target:
        name = getattr(self, "criterion", "gini")
        require("criterion", name, [one_of(*FOR_CLASSES)])
        return Classes(*read_labels(y, n_rows), FOR_CLASSES[name])

    def decide(self, estimates: Floats) -> Array:
        return self.classes_[vote(estimates)]

    def predict_proba(self, X: Any) -> Floats:
        """The probability of each class, in the order of `classes_`."""
        return self.estimate(self.encode(X))

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of right labels. scikit-learn's own refuses some kinds that `fit` takes."""
        predicted = self.predict(X)
        right = predicted == read_like(y, len(predicted), self.classes_)
        return float(np.average(right, weights=read_weights(sample_weight, len(right))))


class Regressor(RegressorMixin, Model):
    """A model of numbers."""

    def read_target(self, y: Any, n_rows: int) -> Target:
        name = getattr(self, "criterion", "squared_error")
        require("criterion", name, [one_of(*FOR_NUMBERS)])
        return Numbers(read_numbers(y, n_rows), FOR_NUMBERS[name])

    def decide(self, estimates: Floats) -> Array:
        return estimates[:, 0]
