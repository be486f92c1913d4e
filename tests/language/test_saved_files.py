"""A game file gives the same game however it was typed and saved, or else a message that names the cause."""

import codecs
import json
import re
import unicodedata

import pytest
import rulesrun
from playing import play_out
from rulesrun.engine.game import rules_of

GAME = """\
format: 1
name: "Café: Noir"
about: "Goal: most cards"
players: 2
params:
  bonus: {default: -1, min: -5}
deck:
  - {name: "Épée {power}", power: 1..3}
  - {name: 'Écu, doré', power: 0}
zones:
  hand: {per: player, seen_by: owner}
  table:
counters:
  points:
    per: player
phases:
  game: |

    shuffle deck
    deal 2 to hand
    ask each p in players:
      play c in p.hand:
        move c to table
        p.points += c.power - bonus
        say "{p} lays a card."
    end with highest points
"""


@pytest.fixture
def load(tmp_path):
    def saved(content, name="game.yaml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return rulesrun.load(path)

    return saved


def changed(old, new):
    assert old in GAME
    return GAME.replace(old, new, 1)


def essence(game):
    played = play_out(game, ["random"] * 2, 1)
    return game.name, game.about, game.params, rules_of(game).definition.deck.names, played.history("all")


def only_error(load, content):
    with pytest.raises(rulesrun.GameError) as caught:
        load(content)
    [error] = caught.value.diagnostics
    return error


def indented(step):
    return re.sub(r"(?m)^(?:  )+", lambda spaces: step * (len(spaces[0]) // 2), GAME)


def quoted(opener, closer):
    return re.sub(r'"([^"]*)"', rf"{opener}\1{closer}", GAME)


SAVED = {
    "BOM": GAME.encode("utf-8-sig"),
    "CRLF": GAME.replace("\n", "\r\n"),
    "CR": GAME.replace("\n", "\r"),
    "mixed line ends": GAME.replace("\n", "\r\n", 20),
    "UTF-16": GAME.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16, big end first": codecs.BOM_UTF16_BE + GAME.encode("utf-16-be"),
    "UTF-16 with no BOM": GAME.encode("utf-16-le"),
    "UTF-32": GAME.encode("utf-32"),
    "Windows-1252": quoted("“", "”").encode("cp1252"),
    "two encodings": GAME[:40].encode("cp1252") + GAME[40:].encode(),
    "accents apart from their letters": unicodedata.normalize("NFD", GAME),
    "indented by 1": indented(" "),
    "indented by 4": indented("    "),
    "indented by 7": indented(" " * 7),
    "all indented": re.sub("(?m)^", "   ", GAME),
    "list not indented": GAME.replace("  - ", "- "),
    "trailing spaces": GAME.replace("\n", " " * 9 + "\n"),
    "trailing tabs": GAME.replace("\n", "\t\n"),
    "tab after a colon": changed("players: 2", "players:\t2"),
    "no last line end": GAME.rstrip(),
    "document markers": f"%YAML 1.2\n---\n{GAME}...\n",
    "marker at both ends": f"---\n{GAME}---\n",
    "code fence": f"```yaml\n{GAME}```\n",
    "curly quotes": quoted("“", "”"),
    "German quotes": quoted("„", "“"),
    "curly single quotes": quoted("‘", "’").replace("'Écu, doré'", "‘Écu, doré’"),
    "only the opener curled": GAME.replace('"Goal', "“Goal").replace('"Épée', "“Épée"),
    "only the closer curled": GAME.replace('cards"', "cards”").replace('{power}"', "{power}”"),
    "curly key": changed("players: 2", "“players”: 2  # a comment"),
    "non-breaking spaces": GAME.replace(" ", "\u00a0"),
    "zero-width spaces": GAME.replace("hand", "ha\u200bnd", 2),
    "Unicode minus": GAME.replace("-1", "−1").replace("-5", "−5").replace(" - bonus", " − bonus"),
    "dash for minus": changed(" - bonus", " – bonus"),
    "anchor and merge": changed(
        "hand: {per: player, seen_by: owner}", "hand: {<<: &own {per: player}, seen_by: owner}"
    ).replace("points:\n    per: player", "points: *own"),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_gives_the_same_game(load, form):
    assert SAVED[form] not in (GAME, GAME.encode())
    assert essence(load(SAVED[form])) == essence(load(GAME))


@pytest.mark.parametrize("name", ["GAME.YML", "game.yaml.txt", "game", "my games [2]/a (copy).yaml", "игры/纸牌.yaml"])
def test_any_file_name_will_do(load, name):
    assert load(GAME, name).name == "Café: Noir"


@pytest.mark.parametrize("word", ["mão", "рука", "手札", "हाथ", "يد", "มือ"])
def test_names_may_be_in_any_script(load, word):
    game = load(GAME.replace("hand", word).replace("Épée", word).replace("play c", f"{word}_x c"))
    assert f"{word}_x {word} 3" in map(str, game.start(stack=[f"{word} 3"]).moves())


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("“My Game”", "My Game"),
        ("“Card #1”", "Card #1"),
        ("“Say “snap”: win”", "Say “snap”: win"),
        ("‘It’s: mine’", "It’s: mine"),
        ("“Snap” beats “Slap”", "“Snap” beats “Slap”"),
        ("“Snap” for two", "“Snap” for two"),
        ('"Say “snap”, then win"', "Say “snap”, then win"),
        ('"A 5”: no more"', "A 5”: no more"),
        ("|\n  “Snap”", "“Snap”"),
        ("no", "no"),
        ("2:1", "2:1"),
        ("010", "010"),
        ("2024-01-02", "2024-01-02"),
    ],
)
def test_text_is_read_as_meant(load, typed, read):
    assert load(changed('"Goal: most cards"', typed)).about == read


def test_yes_is_a_flag_only_where_a_flag_fits(load):
    text = changed("params:\n", "params:\n  on: yes\n  answer: {default: no, choices: [yes, no, maybe]}\n")
    game = load(text.replace("'Écu, doré'", "no"))
    assert (game.params["on"], game.params["answer"]) == (True, "no")
    assert rules_of(game).definition.deck.names[-1] == "no"


def test_a_leading_zero_is_not_octal_nor_a_colon_base_60(load):
    params = load(changed("params:\n", "params:\n  goal: 010\n  odds: 2:1\n")).params
    assert (params["goal"], params["odds"]) == (10, "2:1")


@pytest.mark.parametrize(
    ("old", "new", "line", "said"),
    [
        ("players: 2", "players: 2\nplayers: 3", 5, "first given on line 4"),
        ('"Goal: most cards"', "{player} wins", 3, 'about: "{player} wins"'),
        ('"Goal: most cards"', "Goal: most cards", 3, 'about: "Goal: most cards"'),
        ("  table:", "\ttable:", 12, "A tab"),
        ("        move c", "      \tmove c", 23, "A tab"),
        ("    deal 2", "\tdeal 2", 20, "A tab"),
        ("    per: player", "    start: ! empty(deck)", 15, "`not`"),
        ("players: 2", "players: !!python/object:os.system 2", 4, "cannot start with `!`"),
        ("phases:", "phases:\n  tidy: [move(deck, hand)]", 17, '"[move(deck, hand)]"'),
        ("power: 0", "power:0", 9, "`power: 0`"),
        ("default: -1", "default:1", 6, "`default: 1`"),
        ("min: -5", "min: [1, 2]", 6, "must be a whole number, but is a list"),
        ("'Écu, doré'", "Écu, doré", 9, "before the comma"),
        ("per: player, seen", "per: players, seen", 11, "Did you mean `player`?"),
        ("players: 2", "players: 2\n---\nteams: 2", 6, "second document"),
        ("players: 2", "players: *two", 4, "no earlier `&two`"),
        ("players: 2", "players: &self [*self]", 4, "no earlier `&self`"),
        ('"Goal: most cards"', r'"C:\Users"', 3, "backslash"),
        ('"Goal: most cards"', r'"\UFFFFFFFF"', 3, "backslash"),
        ('"Goal: most cards"', r'"\U00110000"', 3, "backslash"),
        ("power: 1..3", "power: []", 8, "makes no cards"),
        ("power: 0", "power: 1o", 9, "here it is `1o`"),
    ],
)
def test_a_slip_is_named_at_its_line(load, old, new, line, said):
    error = only_error(load, changed(old, new))
    assert error.line == line
    assert said in f"{error.message} {error.hint}"


def test_a_word_in_quotes_may_stand_among_numbers(small_game):
    game = rulesrun.load(small_game("end drawn", deck='{face: [1, 2, "X"]}'))
    assert rules_of(game).definition.deck.attributes["face"].values == ("1", "2", "X")


def test_text_cut_off_by_a_comment_gets_a_warning(load):
    [warning] = [each for each in rules_of(load(changed('"Café: Noir"', "Card #1"))).warnings if each.line == 2]
    assert '"Card #1"' in warning.hint
    assert not [
        each for each in rules_of(load(changed('"Café: Noir"', "Card  # the first"))).warnings if each.line == 2
    ]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"", "empty"),
        (b"# to do\n", "empty"),
        (b"PK\x03\x04\x14\x00\x06\x00", "not a plain text file"),
        (rb"{\rtf1\ansi format: 1}", "not a plain text file"),
        (GAME.encode("utf-16")[:-1], "damaged"),
        ("format: 1\nname: Дурак".encode("cp1251"), "UTF-8"),
    ],
)
def test_what_is_not_a_game_file_is_called_so(load, content, said):
    assert said in str(only_error(load, content))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_record_opens_after_an_editor_has_saved_it(load, run, tmp_path, encoding):
    state, path = load(GAME).start(1), tmp_path / "game.json"
    rulesrun.save_record(state, path)
    text = json.dumps(json.loads(path.read_text()), indent=4, ensure_ascii=False)
    path.write_text(text, encoding=encoding, newline="\r\n")
    assert rulesrun.load_record(path).history("all") == state.history("all")
    assert run("play", "--resume", path, "--record", path, "--players", "random").exit_code == 0


def test_a_key_given_twice_in_a_record_is_refused(load, tmp_path):
    path = tmp_path / "game.json"
    rulesrun.save_record(load(GAME).start(1), path)
    path.write_text(path.read_text().replace('"seed": 1,', '"seed": 1, "seed": 2,'))
    with pytest.raises(rulesrun.GameError, match="`seed` is given twice"):
        rulesrun.load_record(path)
