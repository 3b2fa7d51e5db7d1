"""Looking an image over, once: its programs, and the files that the sandbox must cover."""

import json
import os
import sys
from pathlib import Path


def main(endings: tuple[str, ...]) -> None:
    """Prints the names of the programs on the PATH, and every path that has one of the endings."""
    found = set()
    for folder, subfolders, files in os.walk("/"):
        if folder == "/":
            subfolders[:] = set(subfolders) - {"proc", "sys", "dev", "run", "tmp"}
        paths = (Path(folder, name) for name in (*subfolders, *files) if f"{folder}/{name}".endswith(endings))
        found |= {str(path.resolve()) for path in paths if path.exists()}
    programs = sorted({path.name for folder in os.get_exec_path() for path in Path(folder).glob("*")})
    survey = {"python": sys.executable, "version": sys.version_info[:2], "programs": programs, "found": sorted(found)}
    print(json.dumps(survey))


if __name__ == "__main__":
    main(tuple(sys.argv[1:]))
