"""A workbook gives the cards that its worksheet shows."""

import io
import zipfile

import openpyxl
import pytest
import rulesrun
from rulesrun.engine.game import rules_of

ROWS = [["Name", "Qty", "Cost", "Rare", "Text"], ["Owl", 2, 3, True, "Two\nlines"], [], ["Fox", 1, 2.0, False, None]]
NAMESPACES = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text"))


def xlsx(**worksheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in worksheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def packed(parts):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return saved.getvalue()


def with_text_replaced(book, old, new):
    archive = zipfile.ZipFile(io.BytesIO(book))
    assert any(old in archive.read(name) for name in archive.namelist())
    return packed({name: archive.read(name).replace(old, new) for name in archive.namelist()})


def ods(more_rows="", **worksheets):
    def cell(value):
        kind = {bool: "boolean", int: "float", float: "float"}.get(type(value), "string")
        stored = {"boolean": f'office:boolean-value="{str(value).lower()}"', "float": f'office:value="{value}"'}
        text = "".join(f"<text:p>{line}</text:p>" for line in str(value).split("\n"))
        text = "<office:annotation><text:p>A comment</text:p></office:annotation>" + text
        filled = f'<table:table-cell office:value-type="{kind}" {stored.get(kind, "")}>{text}</table:table-cell>'
        return "<table:table-cell/>" if value is None else filled

    blank = '<table:table-cell table:number-columns-repeated="16000"/>'
    end = f'<table:table-row table:number-rows-repeated="1048000">{blank}</table:table-row>'
    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(f"<table:table-row>{''.join(map(cell, row))}{blank}</table:table-row>" for row in rows)
        + f"{more_rows}{end}</table:table>"
        for name, rows in worksheets.items()
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    content = f"<office:document-content {NAMESPACES}>{body}</office:document-content>"
    return packed({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "content.xml": content})


@pytest.fixture
def load(small_game, tmp_path):
    def with_book(content, entry=""):
        name = "cards.ods" if b"content.xml" in content else "cards.xlsx"
        (tmp_path / name).write_bytes(content)
        return rulesrun.load(
            small_game(
                "move deck to table; move box to hand[player 1]\nend with highest points",
                deck=f"{{from: {name}{entry}}}",
            )
        )

    return with_book


def deck_of(game):
    return {name: each.values for name, each in rules_of(game).definition.deck.attributes.items()}


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_workbook_gives_its_cards_and_a_record_needs_it_no_more(load, book, tmp_path):
    game = load(book(About=[["My game"]], Cards=ROWS))
    cards = {"name": ("Owl", "Owl", "Fox"), "cost": (3, 3, 2), "rare": (True, True, False)}
    assert (deck_of(game), rules_of(game).warnings) == (cards | {"text": ("Two\nlines", "Two\nlines", None)}, [])
    rulesrun.save_record(game.start(1), tmp_path / "saved.json")
    next(tmp_path.glob("cards.*")).unlink()
    assert deck_of(rulesrun.load_record(tmp_path / "saved.json").game) == deck_of(game)


@pytest.mark.parametrize("book", [xlsx, ods])
def test_of_several_worksheets_the_game_file_picks(load, book):
    content = book(Beasts=ROWS, Spells=[["Title", "Cost"], ["Bolt", 1]])
    [question] = rules_of(load(content)).warnings
    assert "not `Spells`" in question.message and "worksheet: [Beasts, Spells]}" in question.hint
    assert deck_of(load(content, ", worksheet: spells"))["name"] == ("Bolt",)
    assert deck_of(load(content, ", worksheet: [Beasts, Spells]"))["name"] == ("Owl", "Owl", "Fox", "Bolt")
    with pytest.raises(rulesrun.GameError, match="Did you mean `Spells`"):
        load(content, ", worksheet: Spels")


@pytest.mark.parametrize("book", [xlsx, ods])
def test_a_message_names_the_cell(load, book):
    with pytest.raises(rulesrun.GameError) as caught:
        load(book(Cards=[*ROWS, ["Elk", 1, "#REF!"]]))
    [error] = caught.value.diagnostics
    assert (error.line, error.column) == (5, 3) and "cell C5" in error.hint


def test_a_formula_gives_its_saved_value_and_without_one_is_refused(load):
    book = xlsx(Cards=[["Name", "Qty"], ["Owl", "=0.1*3*10"]])
    saved = zipfile.ZipFile(io.BytesIO(book)).read("xl/worksheets/sheet1.xml")
    empty = b"<v />" if b"<v />" in saved else b"<v></v>" if b"<v></v>" in saved else b"<v/>"
    assert deck_of(load(with_text_replaced(book, empty, b"<v>3.0000000000000004</v>")))["name"] == ("Owl",) * 3
    with pytest.raises(rulesrun.GameError, match="no saved value"):
        load(book)


FILLED = '<table:table-cell table:number-columns-repeated="{0}"><text:p>a</text:p></table:table-cell>'


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: with_text_replaced(xlsx(A=ROWS), b"</sheetData>", b" " * 11_000_000 + b"</sheetData>"), "Unpacked"),
        (
            lambda: ods(
                f'<table:table-row table:number-rows-repeated="999999999">{FILLED.format(1)}</table:table-row>', A=ROWS
            ),
            "limit",
        ),
        (lambda: ods(f"<table:table-row>{FILLED.format(999_999_999) * 50}</table:table-row>", A=ROWS), "limit"),
        (
            lambda: with_text_replaced(xlsx(A=ROWS), b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
            "damaged",
        ),
        (lambda: xlsx(A=ROWS)[:900], "damaged"),
        (lambda: packed({"a.txt": "b"}), "not a workbook"),
        (lambda: xlsx(A=[]), "no cards"),
    ],
)
def test_a_vast_or_damaged_workbook_is_refused(load, make, said):
    with pytest.raises(rulesrun.GameError, match=said):
        load(make())


def test_a_worksheet_of_one_column_is_asked_about_unless_it_has_notes(load):
    content = xlsx(Cards=ROWS, Events=[["Text"], ["All draw."], ["All discard."]], Notes=[["May"], ["Owl is strong."]])
    [question] = rules_of(load(content)).warnings
    assert "worksheet: [Cards, Events]}" in question.hint
