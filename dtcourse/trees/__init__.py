"""Decision trees in plain NumPy. To read how one grows, start at `grow.py`."""

from dtcourse.trees import presets
from dtcourse.trees.boosting import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
)
from dtcourse.trees.convert import as_dict, from_sklearn
from dtcourse.trees.estimators import TreeClassifier, TreeRegressor
from dtcourse.trees.forests import ForestClassifier, ForestRegressor
from dtcourse.trees.importance import impurity_importance, permutation_importance
from dtcourse.trees.nested import best_cut, predict_nested
from dtcourse.trees.pruning import PruningPath, prune_on_held_out, pruning_path
from dtcourse.trees.storage import from_json, load, save, to_json
from dtcourse.trees.tables import cut_table, gain_table, impurity
from dtcourse.trees.text import as_rpart, as_rules, as_text, explain, rules_of
from dtcourse.trees.tree import Tree
from dtcourse.trees.validation import CrossValidation, cross_validate_path

__all__ = [
    "AdaBoostClassifier",
    "CrossValidation",
    "ForestClassifier",
    "ForestRegressor",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "PruningPath",
    "Tree",
    "TreeClassifier",
    "TreeRegressor",
    "as_dict",
    "as_rpart",
    "as_rules",
    "as_text",
    "best_cut",
    "cross_validate_path",
    "cut_table",
    "explain",
    "from_json",
    "from_sklearn",
    "gain_table",
    "impurity",
    "impurity_importance",
    "load",
    "permutation_importance",
    "presets",
    "predict_nested",
    "prune_on_held_out",
    "pruning_path",
    "rules_of",
    "save",
    "to_json",
]
