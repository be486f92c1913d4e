"""The entry point in a checkout: `python cli.py play games/life_and_death.yaml`."""

import importlib
import importlib.util
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
PACKAGES = {"rulesrun": "interpreter", "rulesrun.games": "games", "rulesrun.schemas": "schemas"}


def load_the_checkout() -> None:
    """Loads this checkout's folders under the names that they have when installed."""
    for name, folder in PACKAGES.items():
        spec = importlib.util.spec_from_file_location(name, ROOT / folder / "__init__.py")
        assert spec and spec.loader
        sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])


def main() -> None:
    load_the_checkout()
    try:
        importlib.import_module("rulesrun.__main__").run()
    except ModuleNotFoundError as error:
        install = importlib.import_module("rulesrun.quoting").command_line("pip", "install", str(ROOT))
        sys.exit(f"rulesrun needs the library `{error.name}`. Install it and the others with: {install}")


if __name__ == "__main__":
    main()
elif __name__ == "__mp_main__":  # a worker process runs this file under that name, before it is given any work
    load_the_checkout()
