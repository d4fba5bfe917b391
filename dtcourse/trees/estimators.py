"""A single tree, for classes or for numbers, as a scikit-learn estimator."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils import Bunch

from dtcourse.trees.arrays import Array, Floats, Ints
from dtcourse.trees.base import Classifier, Model, Regressor, Training
from dtcourse.trees.importance import impurity_importance
from dtcourse.trees.pruning import Cost, pruning_path
from dtcourse.trees.rpart import prune_by_cp
from dtcourse.trees.tree import Tree


@dataclass(eq=False, repr=False, kw_only=True)
class SingleTree(Model):
    """Grows one tree, prunes it if asked, and keeps it as `tree_`."""

    ccp_alpha: float = 0.0
    ccp_cost: Cost = "impurity"
    cp: float | None = None

    def learn(self, training: Training) -> None:
        [tree] = training.grow([training.everything])
        tree = self.pruned_by_cp(tree)
        if self.ccp_alpha > 0:
            tree = pruning_path(tree, self.ccp_cost).prune(self.ccp_alpha)
        self.tree_ = tree

    def pruned_by_cp(self, tree: Tree) -> Tree:
        """Without the branches that save at most `cp` of the root's errors for each leaf."""
        return tree if self.cp is None else prune_by_cp(tree, self.cp)

    def estimate(self, encoded: Array) -> Floats:
        return self.tree_.estimate.take(self.tree_.descend(encoded), axis=0)

    def predict_encoded(self, encoded: Array) -> Array:
        return self.tree_.prediction.take(self.tree_.descend(encoded))

    def apply(self, X: Any) -> Ints:
        """The number of the node where each row ends."""
        encoded = self.encode(X)
        return self.tree_.descend(encoded)

    def get_depth(self) -> int:
        self.require_fit()
        return self.tree_.depth

    def get_n_leaves(self) -> int:
        self.require_fit()
        return self.tree_.n_leaves

    @property
    def feature_importances_(self) -> Floats:
        self.require_fit()
        return impurity_importance(self.tree_).to_numpy()

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Bunch:
        """As in scikit-learn: the values of `ccp_alpha` that prune, and the costs they leave."""
        training = self.read(X, y, sample_weight)
        [tree] = training.grow([training.everything])
        path = pruning_path(self.pruned_by_cp(tree), self.ccp_cost)
        return Bunch(ccp_alphas=np.maximum(path.alphas, 0), impurities=path.costs / tree.weight[0])


@dataclass(eq=False, repr=False, kw_only=True)
class TreeClassifier(SingleTree, Classifier):
    """A decision tree for labels.

    >>> TreeClassifier().fit([[1], [2], [3]], ["no", "no", "yes"]).predict([[2.5], [2.6]]).tolist()
    ['no', 'yes']
    """

    criterion: str = "gini"
    class_weight: Any = None


@dataclass(eq=False, repr=False, kw_only=True)
class TreeRegressor(SingleTree, Regressor):
    """A decision tree for numbers.

    >>> TreeRegressor(max_depth=1).fit([[1], [2], [3]], [10, 20, 60]).predict([[0]]).tolist()
    [15.0]
    """

    criterion: str = "squared_error"
