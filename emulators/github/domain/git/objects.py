"""A repository's git objects, kept in the twin's database."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from dulwich import objects
from dulwich.diff_tree import RenameDetector, tree_changes
from dulwich.errors import NotTreeError
from dulwich.object_store import BaseObjectStore, commit_tree_changes, tree_lookup_path
from dulwich.objects import Blob, ObjectID, ShaFile, Tree, TreeEntry
from sqlalchemy import select

from ....core import Call
from ...models import Account, Commit, GitObject, Repository
from .graph import History
from .values import Change, Entry, Signature


class Store(BaseObjectStore):
    """New blobs and trees stay in memory until a commit needs them, so a merge can be tried while only reading."""

    def __init__(self, call: Call, repository: Repository, history: History) -> None:
        super().__init__()
        self._call, self._repository, self._history = call, repository, history
        self._rows: dict[str, GitObject] = {}
        self._unsaved: dict[str, tuple[int, bytes]] = {}
        self.made: set[str] = set()
        """The commits that are new in this call."""
        self.add_object(empty := Tree())
        self.empty_tree = empty.id.decode()

    def get_raw(self, name: Any) -> tuple[int, bytes]:
        sha = name.decode()
        if sha in self._unsaved:
            return self._unsaved[sha]
        if (row := self.row(sha)) is None:
            raise KeyError(name)
        return row.type, (row.text or "").encode() if row.data is None else row.data

    def add_object(self, obj: ShaFile) -> None:
        self._unsaved[obj.id.decode()] = (obj.type_num, obj.as_raw_string())

    def row(self, sha: str) -> GitObject | None:
        if sha not in self._rows:
            query = select(GitObject).filter_by(repository_id=self._repository.id, sha=sha)
            # What this store has added is in `_rows`, so the query need not wait for a flush.
            if row := self._call.first(query.execution_options(autoflush=False)):
                self._rows[sha] = row
        return self._rows.get(sha)

    def read(self, entry: Entry | None) -> bytes:
        return self.get_raw(entry.sha.encode())[1] if entry else b""

    def write(self, content: bytes, mode: int) -> Entry:
        self.add_object(blob := Blob.from_string(content))
        return Entry(mode, blob.id.decode())

    def entry(self, tree: str | None, path: str) -> Entry | None:
        """The file or folder at a path."""
        try:
            mode, sha = tree_lookup_path(self.__getitem__, _id(tree or self.empty_tree), path.encode())
        except (KeyError, NotTreeError):
            return None
        return Entry(mode, sha.decode())

    def file(self, tree: str | None, path: str) -> Entry | None:
        entry = self.entry(tree, path)
        return None if entry is None or entry.is_folder else entry

    def listing(self, tree: str) -> dict[str, Entry]:
        folder = self[_id(tree)]
        assert isinstance(folder, Tree)
        return {item.path.decode(): Entry(item.mode, item.sha.decode()) for item in folder.items()}

    def changes(self, old: str | None, new: str | None, *, renames: bool = False) -> list[Change]:
        """The files in which two trees differ, by path."""
        trees = (_id(old or self.empty_tree), _id(new or self.empty_tree))
        found = tree_changes(
            self, *trees, rename_detector=RenameDetector(self) if renames else None, change_type_same=True
        )
        changes = []
        for change in found:
            # To GitHub a copy is a new file.
            before, after = None if change.type == "copy" else change.old, change.new
            paths = [side.path.decode() for side in (before, after) if side]
            changes.append(Change(paths[0], paths[-1], _entry(before), _entry(after)))
        return sorted(changes, key=lambda change: change.path)

    def edit(self, tree: str | None, edits: Mapping[str, Entry | None]) -> str | None:
        """The tree with files put or removed, or None if a file and a folder would have the same path."""
        removed = [(path.encode(), None, None) for path, entry in edits.items() if entry is None]
        tree = commit_tree_changes(self, _id(tree or self.empty_tree), removed).decode()
        put = {path: entry for path, entry in edits.items() if entry}
        for path in put:
            there = self.entry(tree, path)
            if (there and there.is_folder) or any(up in put or self.file(tree, up) for up in _folders_above(path)):
                return None
        return commit_tree_changes(
            self, _id(tree), [(path.encode(), mode, _id(sha)) for path, (mode, sha) in put.items()]
        ).decode()

    def commit(
        self, tree: str, parents: Sequence[str], message: str, author: Signature, committer: Signature
    ) -> Commit:
        raw, message = objects.Commit(), message.replace("\0", "")
        raw.tree, raw.parents, raw.message = _id(tree), [_id(sha) for sha in parents], message.encode()
        raw.author, raw.author_time, raw.author_timezone = author.identity, int(author.date.timestamp()), 0
        raw.committer, raw.commit_time, raw.commit_timezone = committer.identity, int(committer.date.timestamp()), 0
        sha = raw.id.decode()
        if self.row(sha):
            return self._history[sha]
        self.add_object(raw)
        self._save(tree)
        self._save(sha)
        commit = Commit(
            repository=self._repository,
            sha=sha,
            tree=tree,
            parents=list(parents),
            depth=self._history.size(parents) + 1,
            message=message,
            author=self._account(author),
            author_name=author.name,
            author_email=author.email,
            authored_at=author.date,
            committer=self._account(committer),
            committer_name=committer.name,
            committer_email=committer.email,
            committed_at=committer.date,
        )
        self._history.learn([self._call.add(commit)])
        self.made.add(sha)
        self._call.db.flush()
        return commit

    def _account(self, signature: Signature) -> Account | None:
        return self._call.first(select(Account).filter_by(email=signature.email).execution_options(autoflush=False))

    def _save(self, sha: str) -> None:
        if sha not in self._unsaved or self.row(sha):
            return
        type, data = self._unsaved[sha]
        for entry in self.listing(sha).values() if type == Tree.type_num else ():
            self._save(entry.sha)
        text = data.decode(errors="backslashreplace") if type == Blob.type_num else None
        exact = text is not None and text.encode() == data
        row = GitObject(repository=self._repository, sha=sha, type=type, text=text, data=None if exact else data)
        self._rows[sha] = self._call.add(row)
        self._repository.stored_bytes += len(data)


def _id(sha: str) -> ObjectID:
    return ObjectID(sha.encode())


def _entry(side: TreeEntry | None) -> Entry | None:
    return Entry(side.mode, side.sha.decode()) if side else None


def _folders_above(path: str) -> Iterator[str]:
    while path := path.rpartition("/")[0]:
        yield path
