"""Boosting: small trees grown one after another, each on what the others got wrong."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from dtcourse.trees.arrays import NOISE, Array, Floats, Ints
from dtcourse.trees.base import Classifier, Regressor, Training
from dtcourse.trees.criteria import SQUARED_ERROR
from dtcourse.trees.forests import Ensemble
from dtcourse.trees.grove import Grove
from dtcourse.trees.grow import Sample
from dtcourse.trees.targets import Numbers
from dtcourse.trees.tree import Tree, vote


class Boosted(Ensemble):
    """A model that has an answer after every round."""

    def stages(self, encoded: Array) -> Iterator[Floats]:
        """The estimates after each round."""
        raise NotImplementedError

    def estimate(self, encoded: Array) -> Floats:
        return deque(self.stages(encoded), maxlen=1)[0]

    def staged_predict(self, X: Any) -> Iterator[Array]:
        """The predictions after each round."""
        return map(self.decide, self.stages(self.encode(X)))


@dataclass(eq=False, repr=False, kw_only=True)
class AdaBoostClassifier(Boosted, Classifier):
    """AdaBoost for any number of classes (SAMME). A tree's say is ln((1 - e) / e) + ln(k - 1).

    `predict_proba` gives each class's share of the weighted vote.
    """

    n_estimators: int = 50
    learning_rate: float = 1.0
    max_depth: int | None = 1
    criterion: str = "gini"

    def learn(self, training: Training) -> None:
        X, y, rows = training.table.X, training.target.y, np.arange(len(training.target.y))
        weights = np.ones(len(y)) if training.weights is None else training.weights
        k = max(2, len(np.unique(y[weights > 0])))
        rounds: list[tuple[Tree, float, float]] = []
        for _ in range(self.n_estimators):
            weights = weights / weights.sum()
            [tree] = training.grow([Sample.of(rows, weights)])
            wrong = vote(tree.value)[tree.descend(X)] != y
            error = float(weights @ wrong)
            if error <= 0 or error >= 1 - 1 / k - NOISE:  # perfect, or no better than chance
                if error <= 0 or not rounds:
                    rounds.append((tree, 1.0 + sum(say for _, say, _ in rounds), error))
                break
            say = self.learning_rate * float(np.log((1 - error) / error * (k - 1)))
            rounds.append((tree, say, error))
            weights = weights * np.where(wrong, 1, np.exp(-say))
        trees, says, errors = zip(*rounds, strict=True)
        self.grove_ = Grove(list(trees))
        self.estimator_weights_, self.estimator_errors_ = np.array(says), np.array(errors)

    def stages(self, encoded: Array) -> Iterator[Floats]:
        votes, rows = np.zeros((len(encoded), len(self.classes_))), np.arange(len(encoded))
        ballots = self.grove_.resting(encoded), self.estimator_weights_
        for (tree, nodes), say in zip(*ballots, strict=True):
            votes[rows, vote(tree.value)[nodes]] += max(say, NOISE)
            yield votes / votes[0].sum()


@dataclass(eq=False, repr=False, kw_only=True)
class GradientBoosting(Boosted):
    """Each round fits a tree to the residuals of each score, and adds a share of it."""

    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: int | None = 3
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1

    def learn(self, training: Training) -> None:
        truth, trees = self.truth(training), []
        fitting, watched = self.hold_out(training)
        self.start_ = self.scores_for(np.average(truth[fitting.rows], 0, fitting.weights))
        scores, history = np.tile(self.start_, (len(truth), 1)), []
        for _ in range(self.n_estimators):
            estimates = self.link(scores)
            for j in range(-len(self.start_), 0):
                tree, nodes = self.correction(training, fitting, truth[:, j], estimates[:, j])
                scores[:, j] += tree.value[nodes, 0]
                trees.append(tree)
            if self.n_iter_no_change:
                loss = self.loss(truth[watched.rows], self.link(scores[watched.rows]))
                history.append(np.average(loss, weights=watched.weights))
                if len(history) - 1 - np.argmin(history) >= self.n_iter_no_change:
                    break
        self.n_estimators_ = int(np.argmin(history)) + 1 if history else self.n_estimators
        self.grove_ = Grove(trees[: self.n_estimators_ * len(self.start_)])

    def hold_out(self, training: Training) -> tuple[Sample, Sample]:
        """The rows to fit on, and those that say when to stop."""
        rows: Ints = training.everything.rows
        n_watched = 0
        if self.n_iter_no_change:
            if len(rows) < 2:
                raise ValueError("Early stopping needs at least two rows, and X has 1 sample.")
            rows = training.rng.permutation(rows)
            n_watched = max(1, int(self.validation_fraction * len(rows)))
        parts = rows[n_watched:], rows[:n_watched]
        return Sample.of(parts[0], training.weights), Sample.of(parts[1], training.weights)

    def correction(
        self, training: Training, sample: Sample, truth: Floats, estimates: Floats
    ) -> tuple[Tree, Ints]:
        """A tree whose values are to be added to a score, and the node of each row."""
        [tree] = training._replace(target=Numbers(truth - estimates, SQUARED_ERROR)).grow([sample])
        nodes = tree.descend(training.table.X)
        curvature = self.curvature(estimates[sample.rows])
        curvature *= 1 if sample.weights is None else sample.weights
        total = np.bincount(nodes[sample.rows], curvature, tree.n_nodes)
        for level in tree.levels[:0:-1]:
            np.add.at(total, tree.parent[level], total[level])
        step = np.divide(tree.weight, total, out=np.zeros(tree.n_nodes), where=total > 1e-150)
        return replace(tree, value=self.learning_rate * step[:, None] * tree.value), nodes

    def raw_stages(self, encoded: Array) -> Iterator[Floats]:
        """The scores after each round, in one array that is written over."""
        scores, width = np.tile(self.start_, (len(encoded), 1)), len(self.start_)
        for i, step in enumerate(self.grove_.estimates(encoded)):
            scores[:, i % width] += step[:, 0]
            if (i + 1) % width == 0:
                yield scores

    def stages(self, encoded: Array) -> Iterator[Floats]:
        return map(self.link, self.raw_stages(encoded))

    def estimate(self, encoded: Array) -> Floats:
        return self.link(deque(self.raw_stages(encoded), maxlen=1)[0])

    # The loss. These are for squared error; the classifier has its own.

    def truth(self, training: Training) -> Floats:
        """What the estimates should be."""
        return training.target.y[:, None].astype(np.float64)

    def link(self, scores: Floats) -> Floats:
        """The estimates that scores stand for."""
        return scores.copy()

    def scores_for(self, estimates: Floats) -> Floats:
        """The inverse of `link`, for one row."""
        return estimates

    def loss(self, truth: Floats, estimates: Floats) -> Floats:
        return ((truth - estimates) ** 2)[:, 0]

    def curvature(self, estimates: Floats) -> Floats:
        """A leaf's step is the sum of its residuals over the sum of these: Newton's method."""
        return np.ones(len(estimates))


@dataclass(eq=False, repr=False, kw_only=True)
class GradientBoostingRegressor(GradientBoosting, Regressor):
    """Gradient boosting on squared error."""


@dataclass(eq=False, repr=False, kw_only=True)
class GradientBoostingClassifier(GradientBoosting, Classifier):
    """Gradient boosting on log loss. Two classes have one score, the log-odds of the second."""

    def truth(self, training: Training) -> Floats:
        y = training.target.y
        return (y[:, None] == np.arange(y.max() + 1)).astype(np.float64)

    def link(self, scores: Floats) -> Floats:
        if len(self.start_) == 1:
            scores = np.column_stack([np.zeros(len(scores)), scores])
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def scores_for(self, estimates: Floats) -> Floats:
        if len(estimates) == 1:
            raise ValueError("y holds one class only, and boosting on log loss needs two or more.")
        logs = np.log(np.maximum(estimates, 1e-15))
        return logs[1:] - logs[0] if len(logs) == 2 else logs

    def loss(self, truth: Floats, estimates: Floats) -> Floats:
        return -np.log(np.maximum((truth * estimates).sum(axis=1), 1e-300))

    def curvature(self, estimates: Floats) -> Floats:
        k = len(self.start_)
        return estimates * (1 - estimates) * (k / (k - 1) if k > 1 else 1)

    def staged_predict_proba(self, X: Any) -> Iterator[Floats]:
        """The probabilities after each round."""
        return self.stages(self.encode(X))
