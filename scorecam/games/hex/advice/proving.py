"""Branch and bound over the goals, which finds the best board and proves that it is.

A *choice* has goals that exclude each other, such as a line's three numbers. A *family* has choices
that compete for the same tiles, such as the lines of one direction. What a family can still bring
by itself is quick to find, and bounds what it brings beside the others.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from scorecam.games.hex.advice.fitting import Goal, Matching

Family: TypeAlias = Sequence[Sequence[Goal]]
Reach: TypeAlias = Callable[[Matching, Goal], Matching | None]
Lay: TypeAlias = Callable[[Matching, Reach], Matching | None]
"""For a rule that the goals do not express: a layout within the fit that obeys it, or None."""

STEPS = 2_000_000
"""Goals tried, before the search gives up its proof. Stripes alone take some ten thousand."""


class Proof(NamedTuple):
    """No layout has more points than `bound`."""

    fit: Matching
    bound: int


class _Solution(NamedTuple):
    points: int
    fit: Matching


class _Branch(NamedTuple):
    """A goal, the further ones that can go with it, and the `most` that they come to."""

    most: int
    goal: Goal
    further: "list[_Branch]"


_Tree: TypeAlias = list[_Branch]


def prove(families: Sequence[Family], tiles: int, lay: Lay | None = None) -> Proof:
    free, search = Matching.free(tiles), _BranchAndBound(STEPS)
    trees = [_tree(family, free) for family in families]
    any_layout = _Solution(0, (lay and lay(free, Matching.reaching)) or free)
    points, fit = search.best(trees, free, 0, lay) or any_layout
    return Proof(fit, points if search.steps_left > 0 else sum(map(_most, trees)))


def _tree(family: Family, fit: Matching) -> _Tree:
    branches = []
    for n, choice in enumerate(family):
        for goal in choice:
            if after := fit.reaching(goal):
                further = _tree(family[n + 1 :], after)
                branches.append(_Branch(goal.points + _most(further), goal, further))
    return sorted(branches, key=lambda branch: -branch.most)


def _most(tree: _Tree) -> int:
    return tree[0].most if tree else 0


@dataclass
class _BranchAndBound:
    steps_left: int

    def reach(self, fit: Matching, goal: Goal) -> Matching | None:
        self.steps_left -= 1
        return fit.reaching(goal) if self.steps_left > 0 else None

    def best(
        self, trees: Sequence[_Tree], fit: Matching, floor: int, lay: Lay | None = None
    ) -> _Solution | None:
        """The most that these families add to `fit`, if that is more than `floor`."""
        if not trees:
            laid = lay(fit, self.reach) if lay else fit
            return _Solution(0, laid) if laid else None
        first, *rest = trees
        others, best = sum(map(_most, rest)), None
        for tree in reversed(rest):
            others -= _most(tree)
            if not (alone := self.best([tree], fit, floor - others - _most(first))):
                return None
            others += alone.points
        if lay and not rest and not lay(fit, self.reach):
            return None

        def walk(branches: _Tree, fit: Matching, points: int) -> None:
            nonlocal best, floor
            for most, goal, further in branches:
                if points + most + others <= floor:
                    break
                if after := self.reach(fit, goal):
                    walk(further, after, points + goal.points)
            if points + others > floor and (found := self.best(rest, fit, floor - points, lay)):
                floor = points + found.points
                best = _Solution(floor, found.fit)

        walk(first, fit, 0)
        return best
