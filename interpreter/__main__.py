import gc
import os
import sys


def run() -> None:
    # Starting up makes many objects and little garbage, so looking for it as often as usual wastes a fifth of the time.
    gc.set_threshold(50_000)
    from .commands import main
    from .interrupts import is_work_running

    try:
        main()
    except SystemExit as ending:
        if is_work_running() and isinstance(ending.code, int):
            # Machine code cannot be stopped, and an orderly exit would wait for it or pull LLVM from under it.
            sys.stdout.flush()
            sys.stderr.flush()
            os._exit(ending.code)
        raise
    finally:
        gc.freeze()  # or Python searches it all for garbage once more on the way out


if __name__ == "__main__":
    run()
