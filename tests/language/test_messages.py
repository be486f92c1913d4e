"""Each game in messages/ has beside it what `rulesrun validate` says of it.

To take new wording in, run `UPDATE_SNAPSHOTS=1 pytest tests/language/test_messages.py`, and read the difference.
"""

import os
from pathlib import Path

import pytest
import rulesrun
from rulesrun.engine.game import rules_of
from rulesrun.lab.validation import validate
from rulesrun.language.checking.nesting import MOST_NESTING
from rulesrun.language.diagnostics import MOST_SHOWN, closest

FOLDER = Path(__file__).parent / "messages"


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.yaml")))
def test_the_messages_match_their_snapshot(name, run, monkeypatch):
    monkeypatch.chdir(FOLDER)
    result, snapshot = run("validate", f"{name}.yaml"), FOLDER / f"{name}.txt"
    # These hold however the snapshots are refreshed.
    assert result.stdout.endswith(": ok\n") == name.startswith("fine_")
    if name.startswith("warn_"):
        assert result.exit_code == 0
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(result.stdout, encoding="utf-8", newline="\n")
    assert result.stdout == snapshot.read_text(encoding="utf-8")


def test_a_bundled_game_has_no_warning_in_any_variant(bundled):
    game = rulesrun.load(bundled)
    variants = [rulesrun.load(bundled, name) for name in rules_of(game).definition.settings.variants]
    assert [str(warning) for each in (game, *variants) for warning in rules_of(each).warnings] == []


@pytest.mark.parametrize(
    ("game", "old", "new", "warning"),
    [
        ("attack_and_defense", "if allow_reconcile:", "if allow_reconcile and power(a) > 5:", "is offered depends"),
        ("attack_and_defense", '{guard(p)}." to p', '{guard(p)}."', "tells everyone"),
        ("attack_and_defense", "power(a) < guard(d) ", "power(a) <= guard(d)", "`standoff` can never run"),
        ("hearts", "subsets(p.hand, 3)", "subsets(next(p).hand, 3)", "offers choices that show cards"),
        ("hearts", "max(points) >= target", "max(points) >= 100", "`target` is never used"),
    ],
)
def test_a_slip_in_a_real_game_is_warned_of(edited, game, old, new, warning):
    messages = [found.message for found in rules_of(rulesrun.load(edited(game, (old, new)))).warnings]
    assert messages and all(warning in message for message in messages)


def test_a_flood_of_errors_is_cut_short(small_game):
    found = validate(str(small_game("\n".join(f"points = unknown_{n}" for n in range(200)))))
    assert len(found) == MOST_SHOWN + 1
    assert found[-1].message.startswith("More errors follow")


def test_rules_run_up_to_the_limit_of_nesting_and_are_refused_past_it(small_game):
    def errors(terms):
        more = "terms: |\n  t0 = count(deck)\n" + "".join(
            f"  t{n + 1} = max(1, max(2, max(3, t{n})))\n" for n in range(terms)
        )
        found = validate(str(small_game(f'say "{{t{terms}}}"\nend drawn', more)))
        return [each.message for each in found if each.severity == "error"]

    assert errors(MOST_NESTING // 5 - 2) == []
    assert f"limit of {MOST_NESTING}" in errors(MOST_NESTING // 5)[0]


def test_setups_that_there_is_no_room_to_check_are_named(small_game):
    variants = "params: {n: 1}\nvariants:\n" + "".join(f"  v{n}: {{n: {n}}}\n" for n in range(30))
    found = validate(str(small_game("points = n\nend drawn", variants, deck="{rank: 1..1000}")))
    assert any("Left out" in each.message and "`v29`" in each.message for each in found)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("dsicard", "discard"), ("Hand", "hand"), ("bonus", "bonus_points"), ("pass", None), ("card_table", None)],
)
def test_only_a_near_name_is_suggested(typed, meant):
    assert closest(typed, ["discard", "hand", "card", "AS", "bonus_points"]) == meant


def test_a_diagnostic_is_made_of_its_six_public_fields(small_game):
    (found,) = validate(str(path := small_game("points = mystery\nend drawn")))
    fields = {"file": str(path), "line": 13, "column": 14, "severity": "error"}
    fields |= {"message": "Nothing is named `mystery` here.", "hint": found.hint}
    assert found == rulesrun.Diagnostic(*fields.values()) == rulesrun.Diagnostic(**fields)
    assert found.as_json() == fields


@pytest.mark.parametrize(
    ("zone", "mended"),
    [
        ("{slots: 1..2, seen_by: nobody}", "`down[i]` under `for i in 1..2:`"),
        ("{slots: [left, far right], seen_by: nobody}", "`down[i]` under `for i in ['left', 'far right']:`"),
        ("{per: player, seen_by: nobody}", "`p.down` under `for p in players:`"),
        ("{per: team, slots: 1..2, seen_by: nobody}", "`t.down[i]` under `for t in teams:` and `for i in 1..2:`"),
    ],
)
def test_a_loop_that_shows_the_order_of_hidden_cards_is_warned_of_and_the_hint_mends_it(tmp_path, zone, mended):
    def warnings_and_histories(*lines):
        rules = "".join(f"    {'  ' * depth}{line}\n" for depth, line in enumerate(lines))
        path = tmp_path / "order.yaml"
        path.write_text(
            "format: 1\nname: Order\nplayers: 2\nteams: 2\ndeck: {name: [A, B, C, D]}\n"
            f"zones: {{down: {zone}, pit: {{seen_by: nobody}}}}\n"
            f"phases:\n  game: |\n    shuffle deck\n    deal 1 to down\n{rules}    end drawn\n",
            encoding="utf-8",
        )
        histories = {str(rulesrun.load(path).start(1, list(stack)).history(0)) for stack in ("ABCD", "DCBA")}
        return validate(str(path)), len(histories)

    (warning,), histories = warnings_and_histories("for c in down: move c to pit")
    assert histories == 2 and mended in warning.hint
    pile, *loops = mended.split("`")[1::2]
    assert warnings_and_histories(*loops, f"for c in {pile}: move c to pit") == ([], 1)
