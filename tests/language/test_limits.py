"""A stranger's file is safe to open: each limit lets a file just within it through, and names itself just past it."""

import json
import os
import re
from pathlib import Path

import pytest
import rulesrun
from rulesrun.language import limits

ASK = "ask player 1:\n  go\n  stay"


def game(rules="end drawn", more="", deck="standard", players=2):
    body = "".join(f"    {line}\n" for line in rules.split("\n"))
    return f"format: 1\nname: Limits\nplayers: {players}\ndeck: {deck}\nphases:\n  game: |\n{body}{more}\n"


def each(pattern, count):
    return "".join(pattern.format(n=number, next=number + 1) for number in range(count))


def record(text, moves=0, **more):
    log = [{}, *[{"seat": 0, "move": "go"}] * moves]
    return json.dumps({"record": 1, "game": {"file": "game.yaml", "source": text}, "seed": 1, "log": log, **more})


def padded(size):
    return game().ljust(size, "#")


def nested(depth):
    return "".join(" " * level + "if deck:\n" for level in range(depth)) + " " * depth + "end drawn\nend drawn"


def calls(depth):
    return game("f0", each("  f{n}: f{next}\n", depth - 1) + f"  f{depth - 1}: end drawn")


# For each limit, a game of a given size.
SIZED = {
    "FILE_BYTES": padded,
    "ACCENTS": lambda size: game(more="about: x" + "\u0301" * size),
    "LINE_LENGTH": lambda size: game(f'say "{"a" * (size - 6)}"\nend drawn'),
    "PARAMS": lambda size: game(more="params:\n" + each("  p{n}: 1\n", size)),
    "VARIANTS": lambda size: game(more="variants:\n" + each("  v{n}:\n", size)),
    "SCENARIOS": lambda size: game(more="scenarios:\n" + each("  s{n}: {{expect: {{outcome: drawn}}}}\n", size)),
    "CARDS": lambda size: game(deck=f"[{{rank: 1..{size - 500}}}, {{name: Owl, copies: 500}}]"),
    "ATTRIBUTES": lambda size: game(deck="{name: Owl, " + each("a{n}: 1, ", size - 1) + "}"),
    "NAME_LENGTH": lambda size: game(deck=f"{{name: {'a' * size}}}"),
    "ATTRIBUTE_LENGTH": lambda size: game(deck=f"{{name: Owl, text: {'a' * size}}}"),
    "SEATS": lambda size: game(players=size),
    "SLOTS": lambda size: game(more=f"zones: {{row: {{slots: 1..{size}}}}}"),
    "PILES": lambda size: game(more="counters:\n" + each("  c{n}: {{slots: 1..200}}\n", 10) + "  c:\n" * (size - 2000)),
    "BLOCK_DEPTH": lambda size: game(nested(size)),
    "CALL_DEPTH": lambda size: calls(size - 1),
    "NUMBER": lambda size: game(f"say '{{count(deck) - 52 + {size}}}'\nend drawn"),
    "LIST_ITEMS": lambda size: game(f"say '{{count(reversed([n for n in 1..{size}]))}}'\nend drawn"),
    "ARGUMENTS": lambda size: game(f"ask player 1:\n  go {each('a{n} in 1..1, ', size)[:-2]}\nend drawn"),
    "LISTED_MOVES": lambda size: game(f"ask player 1:\n  bid n in 1..{size} if n > 0\nend drawn"),
    "DECKS": lambda size: game(more="decks_by: lot\ndecks:\n" + each("  d{n}: [AS]\n", size)),
    "CARD_PARTS": lambda size: game(more="counters:\n" + each("  c{n}: {{per: card}}\n", size)),
    "PICKING_WORDS": lambda size: game(
        more="decks_by: lot\ndecks:\n"
        + each("  d{n}: rank in [" + "A, " * 47 + "A, ] \n", 10)
        + "tokens: AS" * (size - 1000)
    ),
    "TRIGGERS": lambda size: game(more="triggers: |\n" + each("  when count(deck) == {n} + 1000: end lost\n", size)),
    "TARGETS": lambda size: game(f"ask player 1:\n  go {each('a{n} in [AS, player 1], ', size)[:-2]}\nend drawn"),
    "CHAIN": lambda size: game(
        "Owl.effect(0)\nend drawn",
        deck=f"{{name: Owl, effect: 'if n < {size}: card.effect(n + 1)'}}",
        more="effects: effect(n)",
    ),
    "GAME_MOVES": lambda size: game(more=f"max_moves: {size}"),
}
# Games that are past a limit.
PAST = [(name, sized(getattr(limits, name) + 1)) for name, sized in SIZED.items()] + [
    ("YAML_DEPTH", game(more="about: " + "[" * 21 + "]" * 21)),
    ("YAML_DEPTH", game(more="about: " + "[" * 100_000)),
    ("YAML_VALUES", game(more="a0: &a0 [1]\n" + each("a{next}: &a{next} [" + "*a{n}, " * 9 + "]\n", 12))),
    ("RULE_WORDS", game("x = 1\n" * (limits.RULE_WORDS // 3) + "end drawn")),
    ("RULE_WORDS", game(deck=f"{{rank: 1..1000, effect: {'x = 1; ' * 5}x = 1}}", more="effects: effect")),
    ("RULE_WORDS", game(more="rules: |\n" + "  {players}\n" * limits.RULE_WORDS)),
    ("CARDS", game(deck="{name: Owl, copies: 1000000000}")),
    ("CARDS", game(deck="{a: 1..1000, b: 1..1000, c: 1..1000}")),
    ("NAME_LENGTH", game(deck=f'{{a: {"x" * 100_000}, name: "{"{a}" * 30_000}"}}')),
    ("PILES", game(players=20, more="zones: {grid: {per: player, slots: 1..100}}")),
    ("EXPRESSION_DEPTH", game("x = " + "1 + " * 200 + "1")),
    ("STATE_SIZE", game(each("x{n} = [1]\n", 800) + f"{ASK}\n" + each("y = x{n}[0]\n", 800) + "end drawn")),
    ("LOOP_STEPS", game("repeat: x = 1")),
    ("STEPS", game("for n in 1..1000000000: x = n\nend drawn")),
]


@pytest.fixture
def saved(tmp_path):
    def save(text, name="game.yaml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    return save


def assert_refused(result, said):
    assert result.exit_code == 1
    assert re.search(said, result.output)
    assert len(result.output) < 2_000


def naming(limit):
    return f"limit(ed to| of) {getattr(limits, limit):,}"


@pytest.mark.parametrize("limit", SIZED)
def test_a_game_at_a_limit_plays(saved, limit):
    state = rulesrun.load(saved(SIZED[limit](getattr(limits, limit)))).start(1)
    if not state.over:
        state.play(state.moves()[-1])
    assert state.outcome == "drawn"


@pytest.mark.parametrize(("limit", "text"), PAST, ids=[limit for limit, _ in PAST])
def test_every_command_refuses_a_game_past_a_limit(run, saved, limit, text):
    path = saved(text)
    # Bulk play never stops for a move, so it has little state to keep.
    for command in ("validate", "play") if limit == "STATE_SIZE" else ("validate", "play", "simulate"):
        assert_refused(run(command, path), naming(limit))
    if limit != "ACCENTS":  # a record's text is never normalised
        assert_refused(run("replay", saved(record(text), "game.json")), naming(limit))


def test_a_game_cannot_be_slow_at_every_move(run, saved):
    path = saved(turns("for n in 1..200000: break"))
    for command in "validate", "play", "simulate":
        assert_refused(run(command, path), naming("GAME_STEPS"))


def test_nesting_is_counted_through_calls(run, saved):
    terms = each("  t{n} = " + "abs(" * 18 + "t{next}" + ")" * 18 + "\n", 27) + "  t27 = count(deck)"
    assert_refused(run("validate", saved(game("say '{t0}'\nend drawn", "terms: |\n" + terms))), "limit of 100")


def test_only_the_first_of_many_errors_are_shown(run, saved):
    output = run("validate", saved(game(more=each("key{n}: 1\n", 500)))).output
    assert output.count("error:") == 51 and "Only the first 50" in output


def test_a_game_that_never_ends_stops_unfinished(run, saved):
    path = saved(game("repeat: turn", "  turn: |\n    ask player 1:\n      go"))
    assert json.loads(run("simulate", path, "-n", 1, "--json").stdout)["unfinished"] == 1


@pytest.mark.parametrize(
    ("limit", "sheets"),
    [
        ("SHEETS", [f"name\nCard {number}" for number in range(limits.SHEETS + 1)]),
        ("FILE_BYTES", [f"name\n{name}".ljust(limits.FILE_BYTES // 2 + 1, "\n") for name in ("Owl", "Fox")]),
        ("CARDS", ["name\n" + each("Card {n}\n", limits.CARDS + 1)]),
        ("CARDS", ["name\n" + each("C{n}\n", 40_000)]),
        ("ATTRIBUTES", ["name" + each(",a{n}", 10_000) + "\nOwl"]),
        ("ATTRIBUTE_LENGTH", ["name,text\nOwl," + "a" * 200_000]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_sheets_past_a_limit_are_refused(run, saved, limit, sheets):
    names = [saved(text, f"{number}.csv").name for number, text in enumerate(sheets)]
    assert_refused(run("validate", saved(game(deck=f"[{', '.join(names)}]"))), naming(limit))


def turns(rules):
    return game("repeat:\n  " + f"{rules}\n{ASK}".replace("\n", "\n  "))


RECORDS = [
    ("RECORD_BYTES", lambda: record(game()).ljust(limits.RECORD_BYTES + 1)),
    ("RECORD_MOVES", lambda: record(turns(""), limits.RECORD_MOVES + 1)),
    ("RECORD_EVENTS", lambda: record(turns("repeat 1000: say 'hello'"), 100)),
    ("RECORD_EVENTS", lambda: record(turns(f"repeat 100: say '{'hello ' * 150}'"), 100)),
    ("RECORD_STEPS", lambda: record(turns("for n in 1..200000: break"), 100)),
    ("PARAMS", lambda: record(game(), params={f"p{number}": 1 for number in range(limits.PARAMS + 2)})),
    ("SEATS", lambda: record(game(), names=["Owl"] * (limits.SEATS + 1))),
]


@pytest.mark.parametrize(("limit", "text"), RECORDS, ids=[limit for limit, _ in RECORDS])
def test_a_record_past_a_limit_is_refused(run, saved, limit, text):
    path = saved(text(), "game.json")
    assert_refused(run("replay", path), naming(limit))
    assert_refused(run("play", "--resume", path), naming(limit))


def test_a_record_at_the_limit_of_moves_opens(saved):
    text = record(turns("") + f"max_moves: {limits.RECORD_MOVES}", limits.RECORD_MOVES)
    assert rulesrun.load_record(saved(text, "game.json")).moves_played == limits.RECORD_MOVES


def test_the_manual_states_each_limit():
    manual = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    for limit in {limit for limit, _ in PAST + RECORDS}:
        assert f"| {getattr(limits, limit):,} " in manual, limit


# Files

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and devices")


@pytest.mark.parametrize("name", ["../secret.csv", "..\\secret.csv", "sub/../../secret.csv", "{root}/secret.csv"])
def test_a_game_reads_nothing_outside_its_folder(run, saved, tmp_path, name):
    saved("name\nSecret", "secret.csv")
    path = saved(game(deck=name.format(root=tmp_path)), "mine/game.yaml")
    assert_refused(run("validate", path), "outside the game's folder")


@on_posix
@pytest.mark.parametrize(
    ("link", "target", "name"), [("a.csv", "../secret.csv", "a.csv"), ("up", "..", "up/secret.csv")]
)
def test_a_link_does_not_lead_out_of_the_folder(run, saved, link, target, name):
    saved("name\nSecret", "secret.csv")
    path = saved(game(deck=name), "mine/game.yaml")
    (path.parent / link).symlink_to(target)
    assert_refused(run("validate", path), "outside the game's folder")


@on_posix
def test_a_sheet_may_lie_under_the_folder_or_be_linked_within_it(run, saved, tmp_path):
    (tmp_path / "link.csv").symlink_to(saved("name\nOwl", "sheets/cards.csv"))
    assert run("validate", saved(game(deck="[sheets/cards.csv, link.csv]"))).exit_code == 0


def test_a_record_reads_no_file_beside_it(run, saved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    saved("name\nSecret", "secret.csv")
    assert_refused(run("replay", saved(record(game(deck="secret.csv")), "game.json")), "was not saved with this game")


@on_posix
def test_a_pipe_or_device_is_refused_without_waiting(run, saved, tmp_path):
    os.mkfifo(pipe := tmp_path / "cards.csv")
    for path in pipe, os.devnull:
        for command in "validate", "play", "simulate", "test", "replay":
            assert_refused(run(command, path), "a pipe or device")
    assert_refused(run("validate", saved(game(deck="cards.csv"))), "a pipe or device")


def test_a_folder_is_not_a_game(run, tmp_path):
    assert_refused(run("validate", tmp_path), "a folder, not a file")


# The terminal

CODES = "\x1b]0;title\x07\x1b[2J\x9b31m\r\x08\u202e"
EVERY_KEY = r"""
format: 1
name: "A@"
about: "A@ [blink]B[/blink]"
rules: "A@ {motto}"
players: 2
params: {motto: {default: "A@", about: "A@"}}
variants: {"A@": {motto: "B@"}}
deck: [{name: "Owl@", text: "A@", suit: "A@"}, cards.csv]
zones: {hand: {per: player}, row: {slots: ["A@", B]}}
counters: {word: {start: "'A@'"}}
tables: {judge: "| row | when | then |\n| A@ | otherwise | say 'A@ {motto}' |"}
phases:
  game: "deal 1 to hand\njudge\nask each p in players:\n  put c in p.hand, w in ['A@', 'B']: word = w\nend drawn"
scenarios: {"A@": {expect: {said: "C@"}}}
"""


def assert_harmless(output):
    assert not set(output) & set("\x1b\x07\x9b\r\x08\u202e")


def test_no_key_sends_a_control_code_to_the_terminal(run, saved, tmp_path):
    saved('name,text\n"Fox@","A@"'.replace("@", CODES), "cards.csv")
    path, kept = saved(EVERY_KEY.replace("@", json.dumps(CODES)[1:-1])), tmp_path / "game.json"
    played = run("play", path, "--players", "human", "--record", kept, typed="rules\nlook\nmoves\n1\n1\n")
    assert played.exit_code == 0 and "[blink]B[/blink]" in played.output and "]0;title" in played.output
    for result in played, run("replay", kept), run("validate", path), run("test", path), run("simulate", path, "-n", 2):
        assert_harmless(result.output)


def test_a_control_code_in_the_file_itself_is_an_error_that_does_not_repeat_it(run, saved):
    result = run("validate", saved(game(more=f"about: A{CODES}")))
    assert_refused(result, "control character")
    assert_harmless(result.output)


@pytest.mark.parametrize(
    "more",
    [
        {"params": {"motto": CODES}},
        {"params": {CODES: 1}},
        {"names": [CODES, CODES]},
        {"players": [CODES, CODES]},
        {"variant": CODES},
        {"stack": [CODES]},
        {"failing_move": CODES},
        {"log": [{}, {"seat": 0, "move": CODES}]},
        {"game": {"file": CODES, "source": "?"}},
    ],
    ids=lambda more: next(iter(more)),
)
def test_no_part_of_a_record_sends_a_control_code_to_the_terminal(run, saved, more):
    text = game(f"say '{{motto}}'\n{ASK}\nend drawn", "params: {motto: hello}")
    path = saved(record(text, **more), "game.json")
    for result in run("replay", path), run("play", "--resume", path):
        assert result.output
        assert_harmless(result.output)
