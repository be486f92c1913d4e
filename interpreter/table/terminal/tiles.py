"""Pieces of the screen that stand side by side."""

from collections.abc import Iterator

from rich.text import Text

Tile = tuple[Text, Text, Text]  # three lines of one width


def label(text: str | Text, style: str = "") -> Tile:
    middle = Text(text, style) if isinstance(text, str) else text
    return Text(" " * middle.cell_len), middle, Text(" " * middle.cell_len)


def beside(tiles: list[Tile]) -> Tile:
    top, middle, bottom = (Text("").join(tile[line] for tile in tiles) for line in range(3))
    return top, middle, bottom


def in_columns(entries: list[Text], width: int) -> Iterator[Text]:
    each = max((entry.cell_len for entry in entries), default=0) + 2
    across = max((width - 1) // each, 1)
    for start in range(0, len(entries), across):
        line = Text.assemble(" ", *(entry + " " * (each - entry.cell_len) for entry in entries[start : start + across]))
        line.rstrip()
        yield line


def flowed(entries: list[Text], width: int, indent: int = 0, gap: str = "  ") -> list[Text]:
    """As many to a line as fit. The lines after the first are indented."""
    lines: list[Text] = []
    for entry in entries:
        if lines and lines[-1].cell_len + len(gap) + entry.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], gap, entry)
        else:
            lines.append(Text.assemble(" " * indent * bool(lines), entry))
    return lines
