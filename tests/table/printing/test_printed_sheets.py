"""What `print` makes of a card sheet."""

import pdfplumber
import pytest


@pytest.fixture
def printed(run, tmp_path):
    def words_and_warnings(sheet):
        (tmp_path / "cards.csv").write_text(sheet, encoding="utf-8")
        result = run("print", tmp_path / "cards.csv", "-o", tmp_path / "a.pdf")
        with pdfplumber.open(tmp_path / "a.pdf") as pdf:
            return pdf.pages[0].extract_words(), result.stderr

    return words_and_warnings


def test_a_prompt_is_printed_once(printed):
    words, _ = printed("Text\nWho ate the last biscuit in the tin?\n")
    assert " ".join(word["text"] for word in words if word["upright"]) == "Who ate the last biscuit in the tin?"


def test_other_markup_is_warned_of_once(printed):
    _, said = printed("Name,Text\nOrc,<p>Hit &amp; run.</p>\nElf,[b]Swift[/b] if 2 < 3.\n")
    assert said.count("warning") == 1 and "`<p>`, `&amp;`, `</p>` and `[/b]`" in said


def test_text_keeps_clear_of_many_stats_and_the_hint_says_to_hide_some(printed):
    sheet = "Name,Text,a,b,third," + ",".join(f"stat{n}" for n in range(11)) + f"\nOrc,{'word ' * 300}" + ",1" * 14
    words, said = printed(sheet)
    third = next(word for word in words if word["text"] == "third")
    assert min(word["x0"] for word in words if word["text"] == "word") > third["x1"] and "hide: [" in said


def test_two_games_that_read_one_sheet_cannot_be_compared(run, small_game, tmp_path):
    (tmp_path / "cards.csv").write_text("Name\nOrc\n")
    new = small_game("end drawn", deck="cards.csv")
    (old := tmp_path / "old.yaml").write_bytes(new.read_bytes())
    result = run("print", new, "--changed-since", old, "-o", tmp_path / "a.pdf")
    assert result.exit_code == 2 and "the very same file, cards.csv" in result.stderr
