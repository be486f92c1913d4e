"""Turns a worksheet of an .xlsx or .ods file into CSV, with the values that were saved for its formulas."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Callable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

from ... import limits
from ...diagnostics import GameError, Mistake, Source, Span
from ..sources import read_bytes

SUFFIXES = (".xlsx", ".xlsm", ".ods")
UNSAVED = "#UNSAVED!"  # stands for a formula that has never been worked out
NOT_SAVED = "This formula has no saved value. Open the workbook in a spreadsheet program, and save it there."
_MOST_CELLS_PASSED = 3_000_000  # blank ones too
_SAVE_AGAIN = "Open it in its program and save it again, without a password, as .xlsx, .ods or CSV."

Rows = Iterator[tuple[list[str], int]]  # each with how often it is repeated


class Workbook:
    def __init__(self, path: Path) -> None:
        self.whole_file = Span(Source(str(path), ""))
        data = read_bytes(path, limits.WORKBOOK_BYTES)
        self._worksheets: dict[str, Callable[[], Rows]] = {}
        self.hidden: set[str] = set()
        self._guarded(lambda: self._open(self._unpacked(data)))

    @property
    def names(self) -> list[str]:
        return list(self._worksheets)

    def text_of(self, worksheet: str, most_rows: int | None = None) -> str:
        text = io.StringIO()
        self._guarded(lambda: self._write(self._worksheets[worksheet](), text, most_rows))
        return text.getvalue()

    def _guarded(self, read: Callable[[], None]) -> None:
        try:
            with warnings.catch_warnings(action="ignore"):
                read()
        except GameError:
            raise
        except Exception:  # a damaged workbook fails in many ways
            raise Mistake(self.whole_file, "This is not a workbook, or it is damaged.", _SAVE_AGAIN) from None

    def _unpacked(self, data: bytes) -> zipfile.ZipFile:
        """A copy without its pictures. No library then meets a part that is larger than it claims to be."""
        copy = zipfile.ZipFile(io.BytesIO(), "w")
        with zipfile.ZipFile(io.BytesIO(data)) as packed:
            parts = [each for each in packed.infolist() if each.filename.endswith((".xml", ".rels", "mimetype"))]
            if sum(part.file_size + 1000 for part in parts) > limits.UNPACKED_BYTES:
                message = f"Unpacked, the workbook is larger than the limit of {limits.UNPACKED_BYTES:,} bytes."
                raise Mistake(self.whole_file, message, "Export the worksheet of cards as CSV.")
            for part in parts:
                with packed.open(part) as file:
                    content = file.read(part.file_size + 1)
                if b"<!ENTITY" in content.replace(b"\0", b""):  # which could unfold without end
                    raise ValueError(part.filename)
                copy.writestr(part.filename, content)
        return copy

    def _open(self, archive: zipfile.ZipFile) -> None:
        is_ods, file = "content.xml" in archive.namelist(), archive.fp
        archive.close()
        assert isinstance(file, io.BytesIO)
        if is_ods:
            from odfdo import Document

            for table in Document(file).body.get_elements("table:table"):
                self._worksheets[table.name] = lambda table=table: _rows_of_ods(table)  # type: ignore[misc]
        else:
            from openpyxl import load_workbook

            values, formulas = (load_workbook(file, True, data_only=saved, keep_links=False) for saved in (True, False))
            for pair in zip(values.worksheets, formulas.worksheets, strict=True):
                self._worksheets[pair[0].title] = lambda pair=pair: _rows_of_xlsx(*pair)  # type: ignore[misc]
                self.hidden |= {pair[0].title} if pair[0].sheet_state != "visible" else set()

    def _write(self, rows: Rows, text: io.StringIO, most_rows: int | None) -> None:
        writer, blank_rows, passed, written = csv.writer(text, lineterminator="\n"), 0, 0, 0
        too_large = Mistake(self.whole_file, f"A worksheet is larger than the limit of {limits.FILE_BYTES:,} bytes.")
        filled: list[list[str]] = []
        size = 0
        for cells, repeats in rows:
            passed += len(cells) + 1
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                size += blank_rows + repeats * (sum(map(len, cells)) + len(cells))
            if size > limits.FILE_BYTES or passed > _MOST_CELLS_PASSED:
                raise too_large
            if cells:
                filled += [[]] * blank_rows + [cells] * repeats
            blank_rows, written = 0 if cells else blank_rows + repeats, written + bool(cells)
            if written == most_rows:
                break
        width = max(map(len, filled), default=0)
        if size + width * sum(map(bool, filled)) > 2 * limits.FILE_BYTES:
            raise too_large
        writer.writerows(row and row + [""] * (width - len(row)) for row in filled)


def _rows_of_xlsx(values: Any, formulas: Any) -> Rows:
    values.reset_dimensions()  # the size that a file states may be wrong, or vast
    formulas.reset_dimensions()
    for row, as_typed in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        yield list(map(_text_of_xlsx, row, as_typed)), 1


def _text_of_xlsx(cell: Any, as_typed: Any) -> str:
    if cell.value is None:
        return UNSAVED * (as_typed.data_type == "f" and cell.data_type not in ("s", "str"))
    if cell.data_type == "n" and "%" in cell.number_format:
        return _text(cell.value * 100) + "%"
    has_a_plus = cell.data_type == "n" and cell.value > 0 and cell.number_format.lstrip('\\"').startswith("+")
    return "+" * bool(has_a_plus) + _text(cell.value)


def _rows_of_ods(table: Any) -> Rows:
    """Rows and cells are taken as they are stored, since a blank one may stand for a million."""
    for row in table.get_elements("descendant::table:table-row"):
        texts: list[str] = []
        blanks = 0
        for cell in row.get_elements("table:table-cell|table:covered-table-cell"):
            repeats = min(cell.repeated or 1, limits.FILE_BYTES)
            if text := _text_of_ods(cell):
                texts += [""] * min(blanks, limits.FILE_BYTES) + [text] * repeats
            blanks = 0 if text else blanks + repeats
            if len(texts) > limits.FILE_BYTES:
                break
        yield texts, row.repeated or 1


def _text_of_ods(cell: Any) -> str:
    paragraphs = cell.get_elements("text:p")  # and not those of a comment on it
    shown = "\n".join(_bounded_text(paragraph) for paragraph in paragraphs)
    is_a_word = shown.startswith(("#", "Err:")) or shown.isalpha()  # an error, or a number that is shown as a flag
    if cell.type == "boolean" or (cell.type in ("float", "currency") and not is_a_word):
        return "+" * shown.startswith("+") + _text(cell.value)
    return shown or UNSAVED * (bool(cell.formula) and cell.type is None and not paragraphs)


def _bounded_text(paragraph: Any) -> str:
    for spaces in paragraph.get_elements("descendant::text:s"):  # each says how many it stands for
        spaces.set_attribute("text:c", str(min(int(spaces.get_attribute("text:c") or 1), 20)))
    return str(paragraph.inner_text)


def _text(value: object) -> str:
    match value:
        case bool():
            return str(value).upper()
        case float() | Decimal():
            return f"{float(value):.12g}"  # a sum may be off in its last digit
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(value)
