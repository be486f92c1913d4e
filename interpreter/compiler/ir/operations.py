"""What each operation means, and constructors that work out at once whatever is already known."""

import math
import operator
from collections.abc import Callable

from .nodes import HIGHEST, LOWEST, UNBOUNDED, Array, Checked, Const, Expr, Load, Op, RealConst, Select

MOST_CARDS = 1 << 10


def random_below(key: int, counter: int, below: int) -> int:
    """The generator: SplitMix64's output number `counter` under `key`, scaled to a number below `below`."""
    z = key + counter * 0x9E3779B97F4A7C15 & 0xFFFFFFFFFFFFFFFF
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9 & 0xFFFFFFFFFFFFFFFF
    z = (z ^ z >> 27) * 0x94D049BB133111EB & 0xFFFFFFFFFFFFFFFF
    return (z ^ z >> 31) * below >> 64


def hash_combine(a: int, b: int) -> int:
    """A digest of two numbers, below 2^62: the two halves of their product, after each is offset."""
    product = (a + 0x9E3779B97F4A7C15 & 0xFFFFFFFFFFFFFFFF) * (b + 0xBF58476D1CE4E5B9 & 0xFFFFFFFFFFFFFFFF)
    return (product ^ product >> 64) & 0x3FFFFFFFFFFFFFFF


def lowest(cards: int) -> int:
    return (cards & -cards).bit_length() - 1


def nth(cards: int, index: int) -> int:
    skipped = 0
    while index > 16 and cards > 1:
        half = cards.bit_length() // 2
        lower = cards & (1 << half) - 1
        if index < (passed := lower.bit_count()):
            cards = lower
        else:
            cards, index, skipped = cards >> half, index - passed, skipped + half
    for _ in range(index):
        cards &= cards - 1
    return skipped + (cards & -cards).bit_length() - 1


MEANINGS: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "not": operator.not_,
    "min": min,
    "max": max,
    "&": operator.and_,
    "|": operator.or_,
    "<<": operator.lshift,
    "without": lambda a, b: a & ~b,
    "has": lambda bits, index: bits >> index & 1,
    "field": lambda bits, first, mask: bits >> first & mask,  # some neighbouring bits, as a number
    "singleton": lambda card: 1 << card,
    "count": int.bit_count,
    "lowest": lowest,
    "highest": lambda bits: bits.bit_length() - 1,
    "rest": lambda bits: bits & bits - 1,
    "subtract": operator.sub,  # of two sets of cards, read as numbers; the first must not be the less
    "nth": nth,
    "isqrt": math.isqrt,
    "random_below": random_below,
    # `random_below` in two halves, with the generator's output moved into the range of a number
    "random_word": lambda key, counter: random_below(key, counter, 2**64) + LOWEST,
    "scaled": lambda word, below: (word - LOWEST) * below >> 64,
    "hash_combine": hash_combine,
}
OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
ON_REALS = ("+", "-", "*", "/", "min", "max", "sqrt", "real", "int", *OPPOSITES)


def const(value: int, wide: bool = False) -> Const:
    value = int(value)
    return Const(wide, value, value, value)


ZERO, ONE, NO_CARDS = const(0), const(1), const(0, wide=True)


def op(name: str, *given: Expr | int) -> Expr:
    arguments = tuple([const(argument) if isinstance(argument, int) else argument for argument in given])
    wide = name == "singleton" or (name in ("&", "|", "without", "rest", "subtract") and arguments[0].wide)
    values = [argument.value for argument in arguments if isinstance(argument, Const)]
    if len(values) == len(arguments) and is_defined(name, values[-1]):
        return const(MEANINGS[name](*values), wide)
    if simpler := _simplified(name, *arguments):
        return simpler
    low, high = (0, HIGHEST) if wide else _range(name, *arguments)
    result = Op(wide, max(low, LOWEST), min(high, HIGHEST), name, arguments)
    return const(low) if low == high and not may_fail(result) else result


def real_const(value: float) -> Expr:
    return RealConst(False, -UNBOUNDED, UNBOUNDED, float(value))


def as_real(value: Expr) -> Expr:
    if isinstance(value, Const):
        return real_const(value.value)
    return value if value.real else Op(False, -UNBOUNDED, UNBOUNDED, "real", (value,))


def real_op(name: str, *arguments: Expr) -> Expr:
    """Whole numbers are converted first, as in Python. `int` rounds toward 0."""
    low, high = (0, 1) if name in OPPOSITES else (LOWEST, HIGHEST) if name == "int" else (-UNBOUNDED, UNBOUNDED)
    return Op(False, low, high, name, tuple(map(as_real, arguments)))


def is_defined(name: str, last_argument: int) -> bool:
    """A division by zero or a shift by -1 can stand in code that a check keeps from running."""
    if name in ("//", "%"):
        return last_argument != 0
    return name not in ("singleton", "has", "<<") or 0 <= last_argument < MOST_CARDS


def _simplified(name: str, a: Expr, b: Expr = ONE, *_: Expr) -> Expr | None:
    if name in ("+", "|") and is_constant(a, 0):
        return b
    if (name in ("+", "-", "|", "without") and is_constant(b, 0)) or (name in ("*", "//") and is_constant(b, 1)):
        return a
    if name == "+" and isinstance(a, Const):
        return op("+", b, a)
    if name == "+" and isinstance(b, Const) and isinstance(a, Op) and a.name == "+":
        first, second = a.arguments
        return op("+", first, second.value + b.value) if isinstance(second, Const) else None
    if name == "%" and isinstance(b, Const) and 0 <= a.low <= a.high < b.value:
        return a
    if name == "not" and isinstance(a, Op) and a.name in OPPOSITES and not a.arguments[0].real:
        return op(OPPOSITES[a.name], *a.arguments)
    if name == "!=" and is_constant(b, 0) and not a.wide and (a.low, a.high) == (0, 1):
        return a
    return None


def _range(name: str, a: Expr, b: Expr = ONE, c: Expr = ONE) -> tuple[int, int]:
    if name == "+":
        return a.low + b.low, a.high + b.high
    if name in ("-", "*", "min", "max") or (name == "//" and b.low > 0):
        corners = [MEANINGS[name](x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
        return min(corners), max(corners)
    if name == "//":
        return -max(-a.low, a.high), max(-a.low, a.high)
    if name == "%":
        return min(b.low + 1, 0), max(b.high - 1, 0)
    if name in OPPOSITES and not a.wide and (a.high < b.low or b.high < a.low):
        return (int(MEANINGS[name](a.low, b.low)),) * 2
    if name in OPPOSITES or name in ("not", "has"):
        return 0, 1
    if name == "field":
        return 0, c.high
    if name in ("count", "lowest", "highest", "nth"):
        return 0, MOST_CARDS
    return (0, max(c.high - 1, 0)) if name == "random_below" else (LOWEST, HIGHEST)


def is_constant(expr: Expr, value: int) -> bool:
    return isinstance(expr, Const) and expr.value == value


def may_fail(expr: Expr) -> bool:
    return Checked in map(type, expr.parts())


def nonzero(expr: Expr) -> Expr:
    return op("!=", expr, NO_CARDS if expr.wide else ZERO)


def select(test: Expr, then: Expr, otherwise: Expr) -> Expr:
    if isinstance(test, Const):
        return then if test.value else otherwise
    if not then.wide and is_constant(then, 1) and is_constant(otherwise, 0):
        return nonzero(test)
    return Select(then.wide, min(then.low, otherwise.low), max(then.high, otherwise.high), test, then, otherwise)


def checked(value: Expr, least: int, most: int, site: Callable[[], Expr]) -> Expr:
    """`site` is only made if the check is needed."""
    if least <= value.low and value.high <= most:
        return value
    low, high = max(least, value.low), min(most, value.high)
    return Checked(False, *((low, high) if low <= high else (least, max(least, most))), value, least, most, site())


def load(array: Array, index: Expr | int) -> Expr:
    index = const(index) if isinstance(index, int) else index
    if array.storage == "constant" and isinstance(index, Const) and 0 <= index.value < array.size:
        return const(array.values[index.value], array.wide)
    return Load(array.wide, array.low, array.high, array, index)


def constants(name: str, values: tuple[int, ...], wide: bool = False) -> Array:
    values = values or (0,)
    return Array(name, "constant", len(values), wide, min(values), max(values), values)
