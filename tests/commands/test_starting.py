"""`new`, completion and `validate --watch`."""

import json
import os
import queue
import re
import shutil
import signal
import subprocess
import sys
import threading
from pathlib import Path

import jsonschema
import pytest
import rulesrun
import yaml
from click.testing import CliRunner
from rulesrun.commands import main
from rulesrun.language.files.sources import bundled_games

SCHEMA = "rulesrun.schema.json"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_new_game_is_sound_and_plays(run):
    assert run("new", "games/my first_game.yaml").exit_code == 0
    assert run("validate", "games/my first_game.yaml", "--json").stdout == "[]\n"
    assert "1 of 1 scenario passed" in run("test", "games/my first_game.yaml").stdout
    played = run("play", "games/my first_game.yaml", "--players", "random", "--seed", 1).stdout
    assert "My First Game" in played and "Scores:" in played


@pytest.mark.parametrize(
    ("file", "name"), [("21.yaml", "21"), ("true.yml", "True"), ("#{é}.yaml", "É"), ("_", "My Game")]
)
def test_any_file_name_gives_a_name_that_is_text(run, file, name):
    run("new", file)
    assert rulesrun.load(file).name == name
    assert as_an_editor_reads(Path(file))["name"] == name


def test_a_copy_brings_its_card_sheet_and_shares_it_with_the_next(run):
    run("new", "one.yaml", "--from", "hex_and_haggle")
    assert run("new", "two.yaml", "--from", "one.yaml").exit_code == 0
    assert set(contents()) == {"one.yaml", "two.yaml", "hex_and_haggle.csv", SCHEMA}
    assert contents()["one.yaml"] == contents()["two.yaml"]
    assert Path("two.yaml").read_text("utf-8").endswith(bundled_games()["hex_and_haggle"].read_text("utf-8"))
    assert run("test", "two.yaml").exit_code == 0


@pytest.mark.parametrize("taken", ["mine.yaml", "hex_and_haggle.csv"])
def test_nothing_is_written_if_a_file_is_in_the_way(run, taken):
    Path(taken).write_text("precious")
    result = run("new", "mine.yaml", "--from", "hex_and_haggle")
    assert result.exit_code == 2 and f"{taken} exists" in result.stderr
    assert contents() == {taken: b"precious"}


def test_another_schema_is_kept_and_mentioned(run):
    Path(SCHEMA).write_text("{}")
    result = run("new", "mine.yaml")
    assert result.exit_code == 0 and SCHEMA in result.stderr
    assert Path(SCHEMA).read_text() == "{}"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["mine.yaml", "--from", "haerts"], "Did you mean `hearts`?"),
        (["hex_and_haggle.csv", "--from", "hex_and_haggle"], "Choose a name that ends in .yaml"),
        ([SCHEMA], "Choose a name that ends in .yaml"),
        (["."], "is a directory"),
    ],
)
def test_a_wrong_call_writes_nothing(run, words, message):
    result = run("new", *words)
    assert result.exit_code == 2 and message in result.stderr
    assert not contents()


def test_a_failed_copy_leaves_no_half_game(run, small_game):
    model = small_game("end drawn", deck="sheets/cards.csv")
    Path("sheets").mkdir()
    Path("sheets/cards.csv").write_text("name\nAxe\n")
    Path("copy").mkdir()
    Path("copy/sheets").write_text("not a folder")
    before = contents()
    result = run("new", "copy/mine.yaml", "--from", model)
    assert result.exit_code == 1 and "cannot be written" in result.stderr
    assert contents() == before


class Yaml12(yaml.SafeLoader):
    """Gives scalars the types of YAML 1.2's core schema, where `no` is a word and `010` is ten."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


for tag, pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+",
    "float": r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?",
}.items():
    Yaml12.add_implicit_resolver(f"tag:yaml.org,2002:{tag}", re.compile(f"(?:{pattern})$"), None)


def as_an_editor_reads(path):
    return json.loads(json.dumps(yaml.load(path.read_text("utf-8"), Yaml12)))


@pytest.mark.parametrize("model", [None, *bundled_games()])
def test_an_editor_finds_the_schema_after_a_move_and_has_no_complaint(run, model):
    run("new", "here/mine.yaml", *(["--from", model] if model else []))
    game = Path("here").rename("there") / "mine.yaml"
    pointer = re.match(r"# yaml-language-server: \$schema=(\S+)\n", game.read_text("utf-8"))[1]
    validator = jsonschema.Draft7Validator(json.loads((game.parent / pointer).read_text("utf-8")))
    assert [f"{error.json_path}: {error.message}" for error in validator.iter_errors(as_an_editor_reads(game))] == []


def offered(line):
    words = {"COMP_WORDS": f"rulesrun {line}", "COMP_CWORD": str(len(line.split(" ")))}
    environment = {"_RULESRUN_COMPLETE": "bash_complete", **words}
    result = CliRunner().invoke(main, prog_name="rulesrun", env=environment, catch_exceptions=False)
    return [item.removeprefix("plain,") for item in result.stdout.splitlines() if item]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("va", ["validate"]),
        ("play hea", ["hearts"]),
        ("simulate hea", ["hearts"]),
        ("validate war hea", ["hearts"]),
        ("new mine.yaml --from hea", ["hearts"]),
        ("play hearts --variant ", ["openspiel"]),
        ("test hearts --seet --variant o", ["openspiel"]),
        ("play hearts --set ", ["players=", "target=", "one_deal="]),
        ("validate hearts --set target=5 --set o", ["one_deal="]),
        ("play --seed 1 hearts --set one_deal=", ["one_deal=true", "one_deal=false"]),
        ("play hex_and_haggle --set players=", ["players=2", "players=3", "players=4"]),
        ("play hearts --set target=", []),
        ("play hearts --set nonesuch=", []),
        ("play --set ", []),
        ("play nonesuch --set ", []),
        ("play hearts --players easy,h", ["easy,human", "easy,hard"]),
        ("simulate hearts --players h", ["hard"]),
        ("tournament hearts --players easy,h", ["easy,hard"]),
    ],
)
def test_completion(line, words):
    assert offered(line) == words


def test_completion_finds_game_files_and_is_silent_about_broken_ones(run):
    run("new", "hearth/duel.yaml")
    Path("heap.yaml").write_text("params: [")
    Path("heap.txt").write_text("")
    assert offered("play hea") == ["heap.yaml", "hearth/", "hearts"]
    assert offered("play hearth/") == ["hearth/duel.yaml"]
    assert offered("play hearth/duel.yaml --set h") == ["hand_size="]
    assert offered("play heap.yaml --set ") == []


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("bash"), reason="needs a recent bash")
@pytest.mark.parametrize(
    ("line", "word", "reply"),
    [
        ("play hearts --set one_deal=", "", "true\nfalse\n"),
        ("play my\\ game.yaml --set players=2 --set ", "", "players=\nhand_size=\n"),
        ("play my", "my", "my\\ game.yaml\n"),
    ],
)
def test_the_bash_script_answers_with_what_bash_will_replace(run, line, word, reply):
    run("new", "my game.yaml")
    program = Path("rulesrun")
    program.write_text(f"#!{sys.executable}\nfrom rulesrun.commands import main\nmain()\n")
    program.chmod(0o755)
    ask = 'COMP_LINE="rulesrun $1"; COMP_POINT=${#COMP_LINE}; _rulesrun_completion ./rulesrun "$2"'
    script = f'{run("completion", "bash").stdout}\n{ask}; printf "%s\\n" "${{COMPREPLY[@]}}"'
    assert subprocess.run(["bash", "-c", script, "bash", line, word], capture_output=True, text=True).stdout == reply


class Watch:
    def __init__(self, *words):
        command = [sys.executable, "-m", "rulesrun", "validate", "--watch", *map(str, words)]
        self.process = subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            # A shell's background job ignores Ctrl-C, and so would its children.
        )
        self.lines = queue.Queue()
        self.reader = threading.Thread(target=lambda: list(map(self.lines.put, self.process.stdout)), daemon=True)
        self.reader.start()

    def next_check(self):
        text = ""
        while "Save to check again" not in text:
            text += self.lines.get(timeout=120)
        return text


def save(path, text):
    """As editors do, by replacing the file."""
    Path("draft").write_text(text)
    os.replace("draft", path)


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_watching_checks_each_save_until_interrupted(small_game):
    game = small_game("deal size to hand; move hand to table; move table to box; end with highest points", deck="a.csv")
    sound = game.read_text() + "params: {size: 1}\n"
    save(game, sound)
    watch = Watch(game, "--set", "size=2")
    try:
        assert "There is no file `a.csv`" in watch.next_check()
        save("a.csv", "name,quantity\nAxe,4\n")
        assert "small.yaml: ok" in watch.next_check()
        with open("a.csv", "a") as sheet:
            sheet.write("Bow,many\n")
        assert "a.csv:3" in watch.next_check()
        save("b.csv", "name,quantity\nAxe,4\n")
        save(game, sound.replace("size", "cards"))
        assert "There is no param `size`" in watch.next_check()
        game.unlink()
        assert "no such file" in watch.next_check()
        save(game, sound.replace("a.csv", "b.csv"))
        assert "small.yaml: ok" in watch.next_check()
        save("b.csv", "name,quantity\nAxe,3\n")
        assert "too few cards" in watch.next_check()
        watch.process.send_signal(signal.SIGINT)
        assert watch.process.wait(timeout=120) == 130
        watch.reader.join()
        assert watch.lines.empty()
    finally:
        watch.process.kill()


def test_watching_a_misspelt_name_is_a_wrong_call(run):
    result = run("validate", "--watch", "haerts")
    assert result.exit_code == 2 and "Did you mean `hearts`?" in result.stderr
