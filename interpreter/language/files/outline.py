"""The shape of a game file by its indentation alone, which can be seen even when the file cannot be read."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise

_OPENS_A_BLOCK = re.compile(r"(: *([|>][-+]?)?|[(\[{,]) *( #.*)?$")
_MAY_BE_EMPTY = ("zones:", "counters:")


class Outline:
    """Lines go by their numbers. Blank lines and comments are left out."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.indents = {
            number: len(line) - len(line.lstrip(" "))
            for number, line in enumerate(lines, 1)
            if line.strip() and not line.lstrip().startswith("#")
        }
        self.numbers = list(self.indents)
        steps = Counter(below - above for above, below in pairwise(self.indents.values()) if below > above)
        self.step = steps.most_common(1)[0][0] if steps else 2
        self.openers = {number for number in self.numbers if _OPENS_A_BLOCK.search(lines[number - 1][-200:])}

    def around(self, number: int) -> list[int]:
        """The line before this one, and this one."""
        index = bisect_left(self.numbers, number)
        return self.numbers[max(index - 1, 0) : index + 1]

    def _after(self, number: int) -> list[int]:
        index = bisect_left(self.numbers, number)
        return self.numbers[index + 1 : index + 2]

    def has_lines_under(self, number: int) -> bool:
        return any(self.indents[below] > self.indents[number] for below in self._after(number))

    def parents(self, number: int) -> list[int]:
        """The lines that this one is indented under, outermost first, and then the line itself."""
        found: list[int] = []
        for above in reversed(self.numbers[: bisect_left(self.numbers, number + 1)]):
            if not found or self.indents[above] < self.indents[found[0]]:
                found.insert(0, above)
        return found

    def other_indents(self, number: int) -> list[int]:
        """Where else the line could stand, nearest first."""
        if number not in self.indents:
            return []
        own, beside = self.indents[number], [*self.around(number), *self._after(number)]
        near = {self.indents[other] + step for other in beside for step in (-self.step, 0, self.step)} | {0}
        others = [indent for indent in near if own != indent >= 0]
        return sorted(others, key=lambda indent: (abs(indent - own), -indent))

    def odd_lines(self, changed: Mapping[int, int] | None = None) -> list[int]:
        """Those that do not stand where the line before leads one to expect."""
        indents, odd = {**self.indents, **(changed or {})}, []
        levels, section, above = [0], "", 0
        for number, indent in indents.items():
            opened = above in self.openers
            if indent > levels[-1]:
                fits = opened and indent - levels[-1] == self.step
            else:
                may_be_empty = levels[-1] > 0 and section.startswith(_MAY_BE_EMPTY)
                fits = indent in levels and (not opened or may_be_empty)
            if not fits:
                odd.append(number)
            levels = [*(level for level in levels[-50:] if level < indent), indent]
            section, above = self.lines[number - 1].lstrip() if indent == 0 else section, number
        return odd
