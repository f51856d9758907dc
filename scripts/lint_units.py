"""Lists what clang-tidy must be run on to see every C and C++ file of the repository.

`built` lists the build's translation units, and `loose` the tracked sources that are in none of
them, such as solutions. Names end in NUL.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def sources_of(unit: Path) -> list[Path]:
    """A unity unit stands for the files that it includes."""
    if unit.suffix != ".cxx":
        return [unit]
    return [Path(name) for name in re.findall(r'#include "(.+)"', unit.read_text())]


def main() -> None:
    build, kind = Path(sys.argv[1]), sys.argv[2]
    commands = json.loads((build / "compile_commands.json").read_text())
    units = {Path(command["file"]) for command in commands}
    if kind == "built":
        paths = sorted(units, key=lambda unit: -sum(s.stat().st_size for s in sources_of(unit)))
    else:
        built = {source for unit in units for source in sources_of(unit)}
        tracked = subprocess.check_output(["git", "ls-files", "-z", "*.cpp", "*.c"], text=True)
        paths = [Path(name) for name in tracked.split("\0")[:-1]]
        paths = [path for path in paths if path.resolve() not in built]
    sys.stdout.write("".join(f"{path}\0" for path in paths))


if __name__ == "__main__":
    main()
