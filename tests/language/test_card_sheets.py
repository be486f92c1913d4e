"""A card sheet gives the same deck however it was exported, or else a message that names the cell."""

import csv
import io

import pytest
import rulesrun
from rulesrun.engine.game import rules_of

HEADER = ["name", "quantity", "cost", "on_sale", "text"]
ROWS = [
    ["Épée", "2", "3", "TRUE", 'Sharp, "very"; old'],
    ["Owl", "", "-1", "FALSE", "Two\nlines"],
    ["Ghost", "0", "9", "TRUE", ""],
    ["Fox", "1", "10", "", ""],
]
DECK = {
    "name": ("Épée", "Épée", "Owl", "Fox"),
    "cost": (3, 3, -1, 10),
    "on_sale": (True, True, False, False),
    "text": ('Sharp, "very"; old', 'Sharp, "very"; old', "Two\nlines", None),
}


def exported(rows=(HEADER, *ROWS), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def with_numbers(write):
    return [HEADER, *([name, copies and write(copies), write(cost), *rest] for name, copies, cost, *rest in ROWS)]


@pytest.fixture
def load(small_game, tmp_path):
    def with_sheet(content, name="cards.csv", more=""):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return rulesrun.load(small_game("end drawn", more, deck=name))

    return with_sheet


def attributes(game):
    return {name: attribute.values for name, attribute in rules_of(game).definition.deck.attributes.items()}


EXPORTS = {
    "Google Sheets": exported().rstrip(),
    "LibreOffice": exported(lineterminator="\n"),
    "Excel, UTF-8": exported().encode("utf-8-sig"),
    "Excel, Western": exported(delimiter=";").encode("cp1252"),
    "Excel, German": exported(delimiter=";").replace("TRUE", "WAHR").replace("FALSE", "FALSCH"),
    "Excel, Unicode text": exported(delimiter="\t").encode("utf-16"),
    "Excel, with its separator line": "sep=;\r\n" + exported(delimiter=";"),
    "Numbers, with the table's name": "Table 1\r\n" + exported(),
    "bars": exported(delimiter="|"),
    "CR": exported().replace("\r\n", "\r"),
    "all in quotes": exported(quoting=csv.QUOTE_ALL),
    "spaces around cells": exported([[f" {cell} " for cell in row] for row in (HEADER, *ROWS)]),
    "trailing spaces": exported().replace("\r\n", "  \r\n"),
    "headings as words": exported([["Card Name", "QTY", " Cost ", "On sale?", "Text"], *ROWS]),
    "a title above": exported([["My deck, by name", "", "", "", ""], [""] * 5, HEADER, *ROWS]),
    "details above": exported([["Name", "My deck"], ["Date", "May"], HEADER, *ROWS]),
    "empty rows": exported([[], HEADER, [""] * 5, *ROWS[:2], [], ["  "], *ROWS[2:], *[[""] * 5] * 2000]),
    "empty columns": exported([["", row[0], "", *row[1:], "", ""] for row in (HEADER, *ROWS)]),
    "columns reversed": exported([row[::-1] for row in (HEADER, *ROWS)]),
    "short rows": exported([HEADER, *ROWS[:3], ROWS[3][:3]]),
    "the header again": exported([HEADER, *ROWS[:2], HEADER, *ROWS[2:]]),
    "a row of totals": exported([HEADER, *ROWS, ["Total", "3", "21", "", ""]]),
    "a heading of two lines": exported([["Card\nName", "Number of\ncopies", *HEADER[2:]], *ROWS]),
    "rows that have only a tick box": exported([HEADER, *ROWS, *[["", "", "", "FALSE", ""]] * 30]),
    "dashes for blanks": exported([HEADER, *([*row[:3], row[3] or "-", row[4] or "–"] for row in ROWS)]),
    "money": exported([HEADER, *([*row[:2], f"{row[2]},00 €", *row[3:]] for row in ROWS)]),
    "3.0": exported(with_numbers(lambda number: f"{number}.0")),
    "3,00": exported(with_numbers(lambda number: f"{number},00"), delimiter=";"),
    "3.00E+00": exported(with_numbers(lambda number: f"{int(number):.2E}")),
    "full-width digits": exported(with_numbers(lambda number: number.replace("2", "２").replace("3", "３"))),
    "Unicode minus": exported().replace("-1", "−1"),
    "code fence": f"```csv\n{exported()}```\n",
}


@pytest.mark.parametrize("form", EXPORTS)
def test_an_export_gives_the_same_deck(load, form):
    assert attributes(load(EXPORTS[form])) == DECK


@pytest.mark.parametrize("name", ["CARDS.CSV", "my cards (2).tsv", "карты.txt"])
def test_a_sheet_may_have_any_name(load, name):
    assert attributes(load(exported(), name)) == DECK


def test_a_formatted_rank_is_the_plain_rank_but_a_name_is_left_alone(load):
    assert attributes(load("rank,suit\n2.0,hearts\nK,hearts\n"))["name"] == ("2H", "KH")
    assert attributes(load("name\n007\n2.0\n"))["name"] == ("007", "2.0")


def test_a_heading_keeps_its_vowel_signs(load):
    assert attributes(load("name,मूल्य\nOwl,3\n"))["मूल्य"] == (3,)


def test_a_quantity_may_be_a_param(load):
    assert attributes(load("name,quantity\nOwl,owls + 1\n", more="params: {owls: 2}"))["name"] == ("Owl",) * 3


def test_a_cell_that_says_card_does_not_make_its_row_the_header(load):
    assert attributes(load("name,kind\nOwl,card\nFox,token\n"))["kind"] == ("card", "token")


@pytest.mark.parametrize("odd", ["n/a", "3?", "about 3", "1O", "2.5", '"1,000"', "1.000", "#REF!", "3-May"])
def test_one_odd_cell_does_not_turn_numbers_into_words(load, odd):
    with pytest.raises(rulesrun.GameError) as caught:
        load(f"name,cost\nOwl,1\nFox,{odd}\nElk,3\n")
    [error] = caught.value.diagnostics
    assert error.file.endswith("cards.csv") and error.line == 3
    assert f"`{odd.strip(chr(34))}`" in error.message


@pytest.mark.parametrize(
    ("sheet", "line", "said"),
    [
        ("", 1, "has no cards"),
        ("Owl,1\nFox,2", 1, "No row looks like the headings"),
        ("name,cost\n", 1, "no cards below"),
        ("name,cost,Cost\nOwl,1,2", 1, "Two columns give `cost`"),
        ("name,cost\nOwl, the wise,1", 2, "no heading"),
        ('name,cost\nOwl,1\n"Fox,2\nElk,3', 3, "quotes"),
        ('name,text,cost\nOwl,"a\nb",1\nFox,,2\nElk,,x', 5, "here it is `x`"),
        ("name,cost\nOwl,1.5\nFox,2.5", 2, "not a whole one"),
        ("name,wild\nOwl,yes\nFox,no\nElk,noo", 4, "yes or no"),
        ("name,quantity\nOwl,n/a", 2, "quantity `n/a`"),
        ("name,quantity\nOwl,3-1", 2, "quantity `3-1`"),
        ("name,quantity\nOwl,-1", 2, "-1 copies"),
        ("name,quantity\nOwl,2\nFox,2\nTotal,5", 4, "row of totals"),
    ],
)
def test_an_ambiguous_sheet_is_refused_at_its_line(load, sheet, line, said):
    with pytest.raises(rulesrun.GameError) as caught:
        load(sheet)
    [error] = caught.value.diagnostics
    assert error.file.endswith("cards.csv") and error.line == line
    assert said in error.message


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("name,face\nA,1\nB,2\nC,skip\nD,reverse", "read as words"),
        ("name,kind\nOwl,spell\nFox,Spell", "two values of `kind`"),
        ("name,kind\nOwl,spell\nFox,spell.", "two values of `kind`"),
        ("name,quantiy\nOwl,4", "not as the number of copies"),
    ],
)
def test_a_likely_slip_gets_a_warning(load, sheet, said):
    [warning] = [each for each in rules_of(load(sheet)).warnings if each.file.endswith("cards.csv")]
    assert said in warning.message


@pytest.mark.parametrize(("mark", "warnings"), [("", 1), ("_", 0)])
def test_the_authors_own_columns_are_warned_of_or_left_out(run, small_game, tmp_path, mark, warnings):
    sheet = f"{mark}ID,Name,Status,Designer Notes,{mark}Artist\n71,Owl,wise,too strong,Mia\n72,Fox,sly,,\n"
    (tmp_path / "cards.csv").write_text(sheet + "73,,,,Mia\n" * bool(mark))
    rules = "move deck to table; move box to hand[player 1]\nask player 1:\n  stop if first(table).status == wise\n"
    game = small_game(rules + "end with highest points", deck="cards.csv")
    found = [warning.message for warning in rules_of(rulesrun.load(game)).warnings]
    assert found == ["Every card will show its `id` and `artist`, which no rule reads."] * warnings
    shown = run("play", game, "--players", "human", typed="look\n").stdout
    assert "status wise" in shown and "too strong" not in shown
    assert ("Mia" in shown) == ("71" in shown) == bool(warnings)
