"""Follows each page of the manual from top to bottom, in an empty folder, as a reader would.

The words after a code fence say what the block is:

    yaml file=NAME     a whole game; or sections, which replace or join those of the file
    yaml in=NAME       sections, checked in a copy of that game
    yaml from=NAME     an excerpt of that file
    diff file=NAME     an edit
    csv, python        with file=NAME, a file to save
    console status=N   commands with their output, where `...` stands for any text
    text               a picture or an excerpt, which is not run
    pycon              a doctest; those of a page share their variables

Every game must be free of errors and warnings and pass its scenarios, unless its block says
`gives=error` or `gives=warning`.
"""

import doctest
import json
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

import pytest
import rulesrun
from rulesrun.commands import main
from rulesrun.language.checking.functions import FUNCTIONS
from rulesrun.language.files.sources import bundled_folder
from rulesrun.language.scenarios import OTHER_EXPECTATIONS

DOCS = Path(__file__).parents[1] / "docs"
PAGES = [
    "tutorial",
    "recipes",
    "commands",
    "python",
    "language",
    "cards",
    "sheets",
    "balance",
    "solving",
    "architecture",
]
EVERY_PAGE = ["../README", *sorted(path.stem for path in DOCS.glob("*.md"))]
SECTION = re.compile(r"^(\w+):.*\n(?: .*\n)*", re.MULTILINE)


@dataclass
class Block:
    kind: str
    marks: dict
    text: str


def page(name):
    return (DOCS / f"{name}.md").read_text(encoding="utf-8")


def blocks_of(name):
    found = re.findall(r"^```(\w*)(.*)\n((?:.*\n)*?)```$", page(name), re.MULTILINE)
    assert 2 * len(found) == page(name).count("```")
    return [Block(kind, dict(mark.partition("=")[::2] for mark in marks.split()), text) for kind, marks, text in found]


def with_sections(game, sections):
    old = {match[1]: match[0] for match in SECTION.finditer(game)}
    assert not SECTION.sub("", sections).strip()
    for new in SECTION.finditer(sections):
        game = game.replace(old[new[1]], new[0]) if new[1] in old else f"{game}\n{new[0]}"
    return game


def shows(shown, output):
    lines = (
        r"(?:.*\n)*" if line == "..." else ".*".join(map(re.escape, line.split("..."))) + r" *\n"
        for line in shown.splitlines()
    )
    return re.fullmatch("".join(lines), output) is not None


class Reader:
    def __init__(self, run):
        self.run = run
        self.variables = {}

    def follow(self, block):
        {
            "yaml": self.game,
            "diff": self.edit,
            "csv": self.save,
            "python": self.save,
            "console": self.commands,
            "pycon": self.python,
            "text": lambda _: None,
        }[block.kind](block)

    def save(self, block):
        Path(block.marks["file"]).write_text(block.text, encoding="utf-8")

    def game(self, block):
        name = block.marks.get("file") or block.marks.get("in") or block.marks["from"]
        before = Path(name).read_text(encoding="utf-8") if Path(name).exists() else None
        if "from" in block.marks:
            assert block.text in before
            return
        path = Path("changed.yaml" if "in" in block.marks else name)
        path.write_text(block.text if before is None else with_sections(before, block.text), encoding="utf-8")
        self.check(path, block)

    def edit(self, block):
        path, lines = Path(block.marks["file"]), block.text.splitlines(keepends=True)
        old, new = ("".join(line[1:] for line in lines if line[0] in (" ", sign)) for sign in "-+")
        text = path.read_text(encoding="utf-8")
        assert text.count(old) == 1
        path.write_text(text.replace(old, new), encoding="utf-8")
        self.check(path, block)

    def check(self, path, block):
        found = json.loads(self.run("validate", path, "--json").stdout)
        gives = block.marks.get("gives")
        assert {each["severity"] for each in found} == {gives} - {None}, f"{block.text}\n{json.dumps(found, indent=1)}"
        if gives != "error":
            tested = self.run("test", path)
            assert tested.exit_code == 0, tested.output

    def commands(self, block):
        before, *steps = re.split(r"^\$ (.*)\n", block.text, flags=re.MULTILINE)
        assert steps and not before
        for command, shown in zip(steps[::2], steps[1::2], strict=True):
            status, output = self.command(command)
            assert status == int(block.marks.get("status", 0)), f"$ {command}\n{output}"
            assert shows(shown, output), f"$ {command}\n{output}\nThe manual shows:\n{shown}"

    def command(self, command, typed=None):
        match shlex.split(command):
            case ["cat", name]:
                return 0, Path(name).read_text(encoding="utf-8")
            case ["echo", word, "|", *rest]:
                return self.command(shlex.join(rest), f"{word}\n")
            case ["rulesrun", *words]:
                result = self.run(*words, typed=typed)
                return result.exit_code, result.output
        raise AssertionError(f"This test cannot run `{command}`.")

    def python(self, block):
        examples, report = doctest.DocTestParser().get_doctest(block.text, self.variables, "manual", None, 0), []
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.NORMALIZE_WHITESPACE)
        failed, attempted = runner.run(examples, out=report.append, clear_globs=False)
        assert attempted and not failed, "".join(report)
        self.variables = examples.globs


SLOW = [pytest.mark.slow, pytest.mark.optimised]


@pytest.mark.parametrize("name", [pytest.param(name, marks=SLOW * (name == "balance")) for name in PAGES])
def test_every_example_works_as_shown(name, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    reader, blocks = Reader(run), blocks_of(name)
    assert blocks
    for block in blocks:
        reader.follow(block)


def test_the_game_in_the_readme_plays(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    [game] = [block for block in blocks_of("../README") if block.kind == "yaml"]
    Reader(run).follow(game)
    assert "Scores" in run("play", game.marks["file"], "--players", "random").stdout


def test_shown_output_must_match_but_for_its_gaps():
    assert shows("a ... c\n...\nz\n", "a b c\nx\ny\nz\n")
    assert not shows("a ... c\n", "a b\nb c\n")
    assert not shows("a\n", "a\nb\n")
    assert not shows("...\n1.5\n", "a\n125\n")


@pytest.mark.parametrize("name", EVERY_PAGE)
def test_links_lead_somewhere(name):
    own = DOCS / f"{name}.md"
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page(name)):
        target = own.parent / file if file else own
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


def test_the_readme_lists_every_page():
    assert all(f"(docs/{name}.md)" in page("../README") for name in EVERY_PAGE[1:])


def quoted(text):
    """Every word that stands in backquotes."""
    prose = re.sub(r"```.*?```", "", text, flags=re.DOTALL)
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`]+)`", prose))))


def table_under(heading, name):
    rows = re.search(rf"^\| {heading} .*\n.*\n((?:\|.*\n)+)", page(name), re.MULTILINE)[1]
    return [[quoted(cell) for cell in row.split("|")[1:-1]] for row in rows.splitlines()]


def test_every_command_and_option_is_described():
    assert set().union(*(row[0] for row in table_under("command", "commands"))) == set(main.commands)
    for name in re.findall(r"^## (\w+)", page("commands"), re.MULTILINE):
        for option in main.commands[name].params:
            assert option.param_type_name == "argument" or quoted(page("commands")) & set(option.opts), option.opts


def test_the_json_keys_of_simulate_are_those_described(run):
    printed = json.loads(run("simulate", "kuhn_poker", "-n", 2, "--seed", 1, "--json").stdout)
    assert set().union(*(row[0] for row in table_under("JSON key", "commands"))) == set(printed)


def test_every_public_name_is_described():
    game = rulesrun.load("kuhn_poker")
    names = [*rulesrun.__all__, *dir(game), *dir(game.start(1)), *dir(game.start(1).moves()[0])]
    assert {name for name in names if not name.startswith("_")} <= quoted(page("python"))


def test_events_have_the_keys_described(small_game):
    rules = (
        "gather to deck; shuffle deck; deal 1 to hand; reveal hand; points = 2; points += 1\n"
        "ask each p in players secretly:\n  pass\n"
        "say 'All.'; say 'One.' to player 1; result; end drawn"
    )
    table = "tables:\n  result: |\n    | row | when | then |\n    | only | otherwise | points += 1 |\n"
    state = rulesrun.load(small_game(rules, table)).start(1)
    while not state.over:
        state.play("pass")
    described = {event: (always, sometimes) for [event], always, sometimes, _ in table_under("event", "python")}
    assert {event["event"] for event in state.history(0)} == set(described)
    for event in state.history(0):
        always, sometimes = described[event.pop("event")]
        assert always <= set(event) <= always | sometimes


def test_every_key_and_function_of_the_language_is_described():
    schema = json.loads((bundled_folder("schemas") / "game.schema.json").read_text(encoding="utf-8"))["properties"]
    keys = [
        key for each in ("zones", "counters", "scenarios") for key in schema[each]["additionalProperties"]["properties"]
    ]
    library = (bundled_folder("language") / "library.rules").read_text(encoding="utf-8")
    terms = re.findall(r"^([a-z]\w*)\(", library, re.MULTILINE)
    assert {*schema, *keys, *FUNCTIONS, *terms, *OTHER_EXPECTATIONS} <= quoted(page("language"))
