"""Prints the oldest `python`, or the oldest `libraries`, that pyproject.toml allows."""

import sys
import tomllib
from pathlib import Path

FOR_DEVELOPERS = ("test", "lint")


def pinned(requirement: str) -> str:
    versions, semicolon, marker = requirement.partition(";")
    if ">=" not in versions:
        sys.exit(f"`{requirement}` needs an oldest version.")
    return versions.replace(">=", "==") + semicolon + marker


def main() -> None:
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [
        each for name, extra in project["optional-dependencies"].items() if name not in FOR_DEVELOPERS for each in extra
    ]
    match sys.argv[1:]:
        case ["python"]:
            print(project["requires-python"].removeprefix(">="))
        case ["libraries"]:
            print(*map(pinned, project["dependencies"] + extras), sep="\n")
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
