"""Reading, editing, comparing and keeping trees."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from dulwich.diff_tree import RenameDetector, tree_changes
from dulwich.objects import ObjectID, parse_tree

from ....core import Call
from ...models import Repository
from .objects import Objects
from .values import BLOB, FOLDER, MAX_DEPTH, TREE, Broken, Change, Entry, is_sound_name

MAX_ENTRIES = 100_000
"""In one tree and all below it. A few objects that hold each other many times over can stand for billions."""
_MAX_CACHED = 200_000


class Trees(Objects):
    def __init__(self, call: Call, repository: Repository) -> None:
        super().__init__(call, repository)
        self._listings: dict[str, dict[str, Entry]] = {}
        self._cached = 0
        self.empty_tree = self.put(TREE, b"")

    def listing(self, tree: str | None) -> Mapping[str, Entry]:
        """What a tree holds, in git's order."""
        if tree is None:
            return {}
        if tree not in self._listings:
            items = parse_tree(self.raw(tree)[1], 20)
            try:
                self._remember(tree, {name.decode(): Entry(mode, sha.decode()) for name, mode, sha in items})
            except UnicodeDecodeError:
                raise Broken("twinyard takes only file names in UTF-8") from None
        return self._listings[tree]

    def entry(self, tree: str | None, path: str) -> Entry | None:
        """The file or folder at a path."""
        found: Entry | None = Entry(FOLDER, tree or self.empty_tree)
        for name in filter(None, path.split("/")):
            found = self.listing(_folder(found)).get(name)
        return found

    def file(self, tree: str | None, path: str) -> Entry | None:
        return _file(self.entry(tree, path))

    def walk(self, tree: str, prefix: str = "") -> Iterator[tuple[str, Entry]]:
        """Every path below a tree, a folder before what it holds."""
        for name, entry in self.listing(tree).items():
            yield prefix + name, entry
            if entry.is_folder:
                yield from self.walk(entry.sha, f"{prefix}{name}/")

    def changes(self, old: str | None, new: str | None, *, renames: bool = False) -> list[Change]:
        """The files in which two trees differ, by path."""
        changes = {change.path: change for change in self._differences(old, new, "")}
        if renames and old and new and {"added", "removed"} <= {change.status for change in changes.values()}:
            trees = ObjectID(old.encode()), ObjectID(new.encode())
            for found in tree_changes(self, *trees, rename_detector=RenameDetector(self)):
                # To GitHub a copy is a new file.
                if found.type == "rename" and found.old and found.new:
                    before, after = found.old.path.decode(), found.new.path.decode()
                    if before in changes and after in changes and not (changes[before].new or changes[after].old):
                        changes[after] = Change(before, after, changes.pop(before).old, changes[after].new)
        return [changes[path] for path in sorted(changes)]

    def _differences(self, old: str | None, new: str | None, prefix: str) -> Iterator[Change]:
        if old == new:
            return
        left, right = self.listing(old), self.listing(new)
        for name in {name for name, _ in left.items() ^ right.items()}:
            before, after, path = left.get(name), right.get(name), prefix + name
            if _file(before) or _file(after):
                yield Change(path, path, _file(before), _file(after))
            yield from self._differences(_folder(before), _folder(after), f"{path}/")

    def edit(self, tree: str | None, edits: Mapping[str, Entry | None], *, overwrite: bool = False) -> str | None:
        """The tree with entries put or removed.

        None if a file and a folder would have the same path, unless the new one may `overwrite` the old.
        """
        entries, files = dict(self.listing(tree)), {}
        below: dict[str, dict[str, Entry | None]] = defaultdict(dict)
        for path, entry in edits.items():
            name, slash, rest = path.partition("/")
            if slash:
                below[name][rest] = entry
            elif entry is None:
                entries.pop(name, None)
            elif entry.is_folder:
                entries[name] = entry
            else:
                files[name] = entry
        for name, inner in below.items():
            if (folder := self.edit(_folder(entries.get(name)), inner, overwrite=overwrite)) is None:
                return None
            if folder != self.empty_tree:
                if _file(entries.get(name)) and not overwrite:
                    return None
                entries[name] = Entry(FOLDER, folder)
            elif _folder(entries.get(name)):
                del entries[name]
        if not overwrite and any(_folder(entries.get(name)) for name in files):
            return None
        return self._put_tree(entries | files)

    def _put_tree(self, entries: Mapping[str, Entry]) -> str:
        ordered = sorted(entries.items(), key=lambda item: item[0] + "/" if item[1].mode == FOLDER else item[0])
        data = b"".join(b"%o %b\0%b" % (mode, name.encode(), bytes.fromhex(sha)) for name, (mode, sha) in ordered)
        self._remember(sha := self.put(TREE, data), dict(ordered))
        return sha

    def _remember(self, tree: str, listing: dict[str, Entry]) -> None:
        if self._cached > _MAX_CACHED:
            self._listings, self._cached = {}, 0
        self._listings[tree] = listing
        self._cached += len(listing)

    def keep_tree(self, tree: str, *, foreign: bool = False) -> None:
        """Keep a tree with all below it. A `foreign` one was made by a client, and may be anything."""
        self._keep_tree(tree, foreign, 0)

    def _keep_tree(self, tree: str, foreign: bool, level: int) -> tuple[int, int]:
        """Gives the number of entries below the tree, and of the levels that they take."""
        stored = self._stored("type, weight, height", tree)
        if (stored[0] if stored else self.type_of(tree)) != TREE:
            raise Broken(f"the tree {tree} is missing")
        if stored:
            return stored[1], stored[2]
        listing = self.listing(tree)
        weight, height = len(listing), 0
        for name, entry in listing.items():
            if foreign and not is_sound_name(name):
                raise Broken(f"{name!r} can't be the name of a file")
            if entry.is_folder:
                inner = self._keep_tree(entry.sha, foreign, level + 1) if level <= MAX_DEPTH else (0, MAX_DEPTH)
                weight, height = weight + inner[0], max(height, inner[1] + 1)
            elif not entry.is_submodule:
                if foreign and self.type_of(entry.sha) != BLOB:
                    raise Broken(f"the blob {entry.sha} is missing")
                self.keep_text(entry.sha)
        if weight > MAX_ENTRIES or height > MAX_DEPTH:
            raise Broken(f"a tree may hold {MAX_ENTRIES:,} entries, in folders {MAX_DEPTH} deep")
        # The names in the twin's own trees have all been paths of a branch, where a check sees them.
        lines = (f"{name} {entry.sha}" if entry.is_submodule else name for name, entry in listing.items())
        self._keep(tree, "\n".join(lines) if foreign else None, weight, height)
        return weight, height


def _file(entry: Entry | None) -> Entry | None:
    return None if entry is None or entry.is_folder else entry


def _folder(entry: Entry | None) -> str | None:
    return entry.sha if entry and entry.is_folder else None
