"""Raising the price of a leaf, and watching a tree's branches go."""

from collections.abc import Callable
from typing import Any

from dtcourse.datasets.misrecorded import misrecorded_exam
from dtcourse.explorers.base import Explorer
from dtcourse.explorers.controls import slider
from dtcourse.explorers.fallback import Fallback
from dtcourse.plots import TreeDiagram, panels
from dtcourse.plots.charts import mark_point
from dtcourse.plots.pruning import draw_validation
from dtcourse.trees import Tree, TreeClassifier, cross_validate_path
from dtcourse.trees.annotated import with_errors

Nested = dict[str, Any]
ALPHAS = (0, 0.2, 0.4, 0.5, 0.7, 0.9, 1, 1.25, 1.5, 2, 3, 4, 5, 7, 10, 14, 20)
ALT = (
    "The whole tree for 100 made-up students as an outline, with the pruned branches greyed out, "
    "beside the curves of training and cross-validated errors against the number of leaves."
)


def pruning_explorer(prune: Callable[[Nested, float], Nested] | None = None) -> Explorer:
    """Drag the price of a leaf. `prune` may be your `prune(tree, alpha)`."""
    X, y = misrecorded_exam()
    found = cross_validate_path(TreeClassifier(ccp_cost="errors"), X, y)
    path, tree = found.path, found.path.tree

    def ours(_: Nested, alpha: float) -> Nested:
        return with_errors(path.subtree(path.step_at(alpha)))

    pruner = Fallback("prune", prune, ours, lambda result: is_pruning(result, tree))
    pruned = dict(zip(ALPHAS, pruner.each([(with_errors(tree), a) for a in ALPHAS]), strict=True))
    outline, graph = panels(2, height=640, width_ratios=[1.15, 1])
    draw_validation(found, graph, ringed=False).set_box_aspect(1.1)
    diagram = TreeDiagram(tree, outline, form="outline", impurity=False, legend=False)

    def move(alpha: float) -> str:
        kept, step = nodes_kept(pruned[alpha], tree), path.step_at(alpha)
        diagram.highlight(greyed=[node for node in range(tree.n_nodes) if node not in kept])
        mark_point(graph, path.n_leaves[step], found.errors[step])
        n_leaves, errors = path.n_leaves[step], path.costs[step]
        return (
            f"The cheapest tree has {n_leaves} {'leaf' if n_leaves == 1 else 'leaves'}, and costs "
            f"{errors:g} + {alpha:g} × {n_leaves} = {errors + alpha * n_leaves:g}.\n"
            f"Training errors: {errors:g}. Cross-validated errors: {found.errors[step]:g}, with a "
            f"standard error of {found.standard_errors[step]:.1f}.\n{pruner.note}"
        ).strip()

    return Explorer(outline, {"alpha": slider("Price of a leaf, α", ALPHAS, 0.5)}, move, ALT)


def nodes_kept(pruned: Nested, tree: Tree, node: int = 0) -> list[int]:
    """The numbers of the tree's nodes that a pruning of it still has."""
    if "left" not in pruned:
        return [node]
    left, right = tree.children(node)
    return [
        node,
        *nodes_kept(pruned["left"], tree, left),
        *nodes_kept(pruned["right"], tree, right),
    ]


def is_pruning(result: Any, tree: Tree) -> bool:
    try:
        return isinstance(result, dict) and bool(nodes_kept(result, tree))
    except (KeyError, TypeError, ValueError):
        return False
