"""Whatever a file holds, it loads and plays or raises GameError. `HYPOTHESIS_PROFILE=fuzz` searches for longer."""

import csv
import io
import json
import re

import rulesrun
import yaml
from hypothesis import given
from hypothesis import strategies as st
from rulesrun.engine.game import Game, position_of
from rulesrun.engine.moves import random_move
from rulesrun.engine.scenarios import check_scenarios
from rulesrun.language.definition import Document
from rulesrun.language.diagnostics import Problems, Source, printable
from rulesrun.language.files.reader import read_yaml
from rulesrun.language.files.sheets.rows import read_rows
from rulesrun.language.files.sources import GameFiles, bundled_folder, bundled_games, decode

GAMES = {name: path.read_text(encoding="utf-8") for name, path in bundled_games().items()}
SHEETS = {path.name: path.read_text(encoding="utf-8") for path in bundled_folder("games").glob("*.csv")}
TABLE = """\
format: 1
name: Table
players: 2
teams: 2
deck: {rank: [1..3, K], suit: [hearts, spades], copies: 2}
zones: {hand: {per: player, seen_by: owner}, table:, row: {slots: 1..2}}
counters: {points: {per: player}, memo:}
phases:
  game: |
    shuffle deck; deal 3 to hand; p = player 1; c = first(p.hand); x = 2
"""


def words(text):
    return st.sampled_from(text.split())


SIGNS = words("""[ ] { } ( ) , : - | > # & * ! ? % \\ " ' “ ” ‘ ’ ; . .. = << --- &a *a 0 -1 1000000000 ² ٣ ~""")
PIECES = SIGNS | st.sampled_from([" ", "\n", "\t", ": ", "\n  ", "\x1b"]) | st.text(max_size=2)
SOUP = st.lists(PIECES | words("a name deck players quantity rank 3"), max_size=25).map("".join)
ATOMS = words("""0 1 -1 x 1000000000 true nothing p c players teams p.team hand p.hand deck table row row[1] points
    p.points memo hearts K KH "word" all_cards suits ranks []""")
FORMS = st.one_of(
    words("+ - * // % == != < >= and or in is ..").map(lambda sign: f"({{}} {sign} {{}})"),
    words("count empty sum any max min sorted first last top random owner next others distinct reversed").map(
        lambda name: name + "({})"
    ),
    words("max top subsets position next of_suit runs").map(lambda name: name + "({}, {})"),
    words("rank suit number hand points team").map(lambda name: "{}." + name),
    st.sampled_from(["(not {})", "(-{})", "[{}, {}]", "{}[{}]", "({} if {} else {})"]),
    st.sampled_from(["[{} for c in {} if {}]", "max(c for c in {} by {})"]),
)
FORMULAS = st.recursive(ATOMS, lambda inner: st.builds(str.format, FORMS, inner, inner, inner), max_leaves=9)
STATEMENTS = st.builds(
    str.format,
    st.sampled_from(
        [
            *("y = {}", "memo = {}", "points += {}", "{} = {}", "say '{{{}}}'", "say 'hello' to {}", "shuffle {}"),
            *("move {} to {}", "move {} under table", "deal {} to {}", "reveal {} to {}", "end with winners {}"),
            *("if {}: x = 1", "for c in {}: memo = c", "repeat {} % 3: x += 1", "ask {}:\n      pass"),
            *("ask p:\n      take a in {} if {}: memo = a", "ask each p in {} together:\n      take a in {}, b in {}"),
        ]
    ),
    FORMULAS,
    FORMULAS,
    FORMULAS,
)


@st.composite
def mutated(draw, text):
    """The text with a few words or lines dropped, doubled or replaced."""
    chance = draw(st.randoms(use_true_random=True))  # spreads the changes evenly, where hypothesis favours the top
    for _ in range(draw(st.integers(1, 2))):
        parts = re.findall(draw(st.sampled_from([r"\w+|\W", r"\w+|\W", r".*\n|.+"])), text)
        at = chance.choice([index for index, part in enumerate(parts) if part != " "])
        alike = [part for part in parts if part.isidentifier() == parts[at].isidentifier() and part.strip()]
        new = draw(st.sampled_from([chance.choice(alike), parts[at] * 2, ""]) | PIECES | ATOMS)
        text = "".join([*parts[:at], new, *parts[at + 1 :]])
    return text


def assert_is_placed_and_printable(error):
    assert error.diagnostics
    assert all(each.line >= 1 and each.column >= 1 and each.message for each in error.diagnostics)
    assert str(error) == printable(str(error))


def assert_plays_or_is_refused(text, sheets=SHEETS):
    try:
        document = Document(GameFiles(Source("game.yaml", text), None, dict(sheets)))
        state = Game(document, None, {}).start(1)
        while not state.over and state.moves_played < 12:
            move = random_move(position_of(state))
            state.play(str(move))
        assert json.loads(json.dumps(state.view(0))) == state.view(0)
        assert state.over == any(entry["event"] == "end" for entry in state.history("all"))
        if document.scenarios and len(text) % 4 == 0:  # they are slow to check, and seldom what was changed
            list(check_scenarios(document, None, {}, Problems()))
    except rulesrun.GameError as error:
        assert_is_placed_and_printable(error)


@given(st.binary(max_size=40) | st.builds(str.encode, SOUP, words("utf-8 utf-16 utf-16-be cp1252"), st.just("ignore")))
def test_any_bytes_are_read_or_refused(data):
    try:
        text = decode(data, "game.yaml")
    except rulesrun.GameError as error:
        assert_is_placed_and_printable(error)
    else:
        assert "\r" not in text
        assert_plays_or_is_refused(text)


@given(SOUP)
def test_any_text_is_read_or_refused(text):
    assert_plays_or_is_refused(text)


def test_an_error_in_the_first_line_is_not_placed_above_it():
    assert_plays_or_is_refused(":a: b x: y")


CLEAN_TEXT = st.text(st.characters(categories=("L", "N", "P", "S")) | st.just(" "), max_size=10)
VALUES = st.recursive(
    CLEAN_TEXT.filter(lambda text: not set(text) & set("“”„‘")),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words("a no 010 2:1 null <<"), inner, max_size=3),
    max_leaves=8,
)


@given(VALUES, st.booleans(), st.integers(2, 9))
def test_the_reader_gives_back_what_yaml_wrote(value, in_brackets, indent):
    def plain(node):
        if node.kind == "map":
            return {key: plain(entry) for key, entry in node.entries.items()}
        return [plain(item) for item in node.items] if node.kind == "list" else node.text

    text = yaml.safe_dump({"key": value}, default_flow_style=in_brackets, indent=indent, allow_unicode=True)
    assert plain(read_yaml(Source("game.yaml", text), Problems())) == {"key": value}


@given(st.lists(st.tuples(CLEAN_TEXT, st.integers(-99, 99)), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_the_sheet_reader_gives_back_what_csv_wrote(cards, delimiter):
    rows, text = [[f"A {name}".strip(), str(cost)] for name, cost in cards], io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([["name", "cost"], *rows])
    _, *read = read_rows(Source("cards.csv", text.getvalue()), delimiter)
    assert [[cell.text for cell in row.cells.values()] for row in read] == rows


@given(st.sampled_from(["", "name\n", "name,quantity\n", "rank;suit\n", "name\tcost\nOwl\t1\n"]), SOUP)
def test_any_sheet_is_read_or_refused(start, text):
    game = "format: 1\nname: Sheet\nplayers: 1\ndeck: cards.csv\nphases: {game: end drawn}"
    assert_plays_or_is_refused(game, {"cards.csv": start + text})


@given(st.lists(ATOMS | SIGNS | words("if for in to ask move deal say end not else"), max_size=8).map(" ".join))
def test_any_words_are_parsed_or_refused(line):
    assert_plays_or_is_refused(f"{TABLE}    {line}\n    end drawn\n")


@given(STATEMENTS)
def test_any_statement_runs_or_is_refused(statement):
    assert_plays_or_is_refused(f"{TABLE}    {statement}\n    end drawn\n")


@given(st.sampled_from(sorted(GAMES)).flatmap(lambda name: mutated(GAMES[name])))
def test_any_change_to_a_game_plays_or_is_refused(text):
    assert_plays_or_is_refused(text)


@given(mutated(SHEETS["hex_and_haggle.csv"]))
def test_any_change_to_a_sheet_plays_or_is_refused(sheet):
    assert_plays_or_is_refused(GAMES["hex_and_haggle"], {"hex_and_haggle.csv": sheet})


def test_the_table_for_statements_is_sound():
    """Otherwise every statement would be refused, and the properties above would hold for nothing."""
    game = Game(Document(GameFiles(Source("game.yaml", f"{TABLE}    end drawn\n"))), None, {})
    assert game.start(1).outcome == "drawn"
