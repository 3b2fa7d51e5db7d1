"""What one commit has that another lacks."""

from functools import cached_property

from ....core import Call
from ...models import Commit, Repository
from . import diffs, history, merging, store


class Span:
    """The changes from where two commits of a repository parted, up to the second."""

    def __init__(self, call: Call, repository: Repository, base: str, head: str) -> None:
        self.history, self.store = history(call, repository), store(call, repository)
        self.base, self.head = self.history[base], self.history[head]
        self.fork = self.history.merge_base(head, base)

    @cached_property
    def commits(self) -> list[Commit]:
        return self.history.between([self.base.sha], self.head.sha)

    @cached_property
    def behind_by(self) -> int:
        return len(self.history.between([self.head.sha], self.base.sha))

    @property
    def status(self) -> str:
        if self.commits:
            return "diverged" if self.behind_by else "ahead"
        return "behind" if self.behind_by else "identical"

    @cached_property
    def diffs(self) -> list[diffs.Diff]:
        return diffs.between(self.store, self.fork.tree if self.fork else None, self.head.tree)

    @cached_property
    def merged_tree(self) -> str | None:
        """None if there is a conflict."""
        return merging.merge_commits(self.store, self.history, self.base.sha, self.head.sha)

    @cached_property
    def rebased(self) -> list[tuple[Commit, str]] | None:
        """Each commit that changes something, with its tree on top of the base. None if one conflicts."""
        steps, tree = [], self.base.tree
        for commit in (commit for commit in self.commits if len(commit.parents) == 1):
            after = merging.merge_trees(self.store, self.history[commit.parents[0]].tree, tree, commit.tree)
            if after is None:
                return None
            if after != tree:
                steps.append((commit, tree := after))
        return steps
