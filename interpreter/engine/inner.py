"""The compiler's names that the lab, the tables and the adapters need, so that they never import the compiler."""

from ..compiler.backends.engines import EngineName, has_native_engine, has_native_engine_installed
from ..compiler.compiled import Compiled
from ..compiler.kernel.codes import SEEDS, Status, Tail
from ..compiler.kernel.primitives import each as bits_of

__all__ = [
    "SEEDS",
    "Compiled",
    "EngineName",
    "Status",
    "Tail",
    "bits_of",
    "has_native_engine",
    "has_native_engine_installed",
]
