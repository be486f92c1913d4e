"""`rulesrun print`, checked by reading the PDF back."""

import os
import re
from collections import Counter
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import pdfplumber
import pytest
import rulesrun
from PIL import Image
from rulesrun.engine.game import rules_of

MM = 25.4 / 72
FONTS = Path(find_spec("matplotlib").origin).parent / "mpl-data/fonts/ttf"


@pytest.fixture
def printed(run, tmp_path):
    """The pages of a game's PDF, and what the command said on standard error."""
    opened = []

    def make(game, *options):
        path = tmp_path / f"{len(opened)}.pdf"
        result = run("print", game, "-o", path, *options)
        assert result.exit_code == 0, result.output
        opened.append(pdfplumber.open(path))
        return opened[-1].pages, result.stderr

    yield make
    for pdf in opened:
        pdf.close()


@pytest.fixture
def deck_of(small_game):
    return lambda deck, more="": small_game("end with highest points", more, deck)


def text_of(page):
    return " ".join((page.extract_text(use_text_flow=True) or "").split())


def cuts(page):
    """The lines that the marks in the top and left margins point along, in points."""
    marks = [line for line in page.lines if max(line["width"], line["height"]) * MM == pytest.approx(5, abs=0.01)]
    xs = sorted({round(line["x0"], 2) for line in marks if line["width"] == 0})
    ys = sorted({round(line["top"], 2) for line in marks if line["height"] == 0})
    return xs, ys


def cells_of(page):
    xs, ys = cuts(page)
    cells = [
        page.within_bbox((xs[column], ys[row], xs[column + 1], ys[row + 1]))
        for row in range(len(ys) - 1)
        for column in range(len(xs) - 1)
    ]
    return [cell for cell in cells if cell.chars]


def frames(page):
    """The centres of the cards' frames, in millimetres."""
    large = [curve for curve in page.curves if curve["height"] * MM > 76]
    return {(round((c["x0"] + c["x1"]) / 2 * MM, 1), round((c["top"] + c["bottom"]) / 2 * MM, 1)) for c in large}


def tokens_on(page):
    return Counter(text_of(cell) for cell in cells_of(page))


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_nine_poker_cards_lie_between_the_cut_marks(printed, deck_of, paper, size):
    pages, _ = printed(deck_of("{name: Ant, copies: 10}"), "--paper", paper)
    for page in pages:
        assert (page.width * MM, page.height * MM) == pytest.approx(size, abs=0.01)
    xs, ys = cuts(pages[0])
    assert [(x - xs[0]) * MM for x in xs] == pytest.approx([0, 63, 126, 189], abs=0.01)
    assert [(y - ys[0]) * MM for y in ys] == pytest.approx([0, 88, 176, 264], abs=0.01)
    assert [len(cells_of(page)) for page in pages[:2]] == [9, 1]
    assert all(0 < line["top"] <= line["bottom"] < pages[0].height for line in pages[0].lines)


def test_attack_and_defense_has_its_copies_with_values_in_the_corner_and_its_blood(printed):
    pages, said = printed("attack_and_defense")
    cards = [cell for page in pages[:6] for cell in cells_of(page)]
    expected = {f"{letter}{n}": 4 for letter in "AD" for n in range(1, 6)}
    expected |= dict.fromkeys(["A1/D2", "A2/D1", "A1/D3", "A3/D1"], 2)
    assert Counter(re.search(r"[AD]\d\S*", text_of(card))[0] for card in cards) == expected
    left, top, _, _ = cards[-1].bbox
    assert text_of(cards[-1].within_bbox((left, top, left + 19 / MM, top + 40 / MM))) == "3 attack 1 defense"
    assert tokens_on(pages[6]) == {"1 blood": 6}
    assert (len(pages), said) == (8, "")


def test_params_change_the_copies_and_the_tokens(printed, deck_of):
    pages, _ = printed(deck_of("{name: Ant, copies: ants}", "params: {ants: 1}\n"), "--set", "ants=7")
    assert len(cells_of(pages[0])) == 7
    pages, _ = printed("attack_and_defense", "--set", "starting_blood=7")
    assert tokens_on(pages[-2]) == {"1 blood": 14}


def test_tokens_make_every_amount_up_to_a_large_start(printed, edited):
    pages, _ = printed(edited("attack_and_defense", ("start: starting_blood", "start: 137")))
    amounts = {0}
    for token, count in tokens_on(pages[-2]).items():
        for _ in range(count // 2):
            amounts |= {amount + int(token.split()[0]) for amount in amounts}
    assert amounts >= set(range(138))


def test_counters_that_hold_a_player_or_a_suit_get_markers(printed):
    pages, _ = printed("euchre")
    tokens = tokens_on(pages[3])
    assert [tokens[name] for name in ("dealer", "♣ trump", "♦ trump", "♥ trump", "♠ trump")] == [1] * 5


def test_a_counter_of_roles_gets_a_token_for_each(printed, small_game):
    rules = 'for p in players: p.role = random(["wolf", "sheep"])\nif random(1..999) == 1: role = "owl"\nend drawn'
    game = small_game(rules, deck="{rank: 1..2}")
    game.write_text(game.read_text().replace("points:", "role:"))
    pages, _ = printed(game)
    assert tokens_on(pages[1]) == {"owl role": 2, "sheep role": 2, "wolf role": 2}


def test_playing_cards_have_their_pips_and_values(printed, deck_of):
    pages, _ = printed(deck_of("{rank: 2..10, suit: hearts}", "values: {penalty: {7: 13}}\n"))
    cards = cells_of(pages[0])
    # Two more stand in the corners.
    assert [text_of(card).count("♥") - 2 for card in cards] == list(range(2, 11))
    assert ["penalty 13" in text_of(card) for card in cards] == [rank == 7 for rank in range(2, 11)]


def test_the_authors_notes_are_not_printed_and_a_description_is_printed_once(printed, deck_of):
    deck = "[{name: Ant, notes: too strong, comment: 77, description: Bites.}, {name: Bee, description: Bites.}]"
    pages, _ = printed(deck_of(deck))
    everything = " ".join(map(text_of, pages)).lower()
    assert "too strong" not in everything and "77" not in everything
    assert [text_of(cell).lower().count("bites") for cell in cells_of(pages[0])[:2]] == [1, 1]


def test_a_rank_a_number_and_a_free_cost_are_shown_on_cards_of_any_name(printed, deck_of):
    pages, _ = printed(deck_of("{name: Knight, rank: 12, suit: cups}"))
    assert text_of(cells_of(pages[0])[0]).startswith("12 cups Knight")
    pages, _ = printed(deck_of('{name: "Ant {cost}", cost: 0..3, number: 9, flying: true}'))
    assert text_of(cells_of(pages[0])[0]).startswith("0 cost 9 number Ant 0 flying")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_backs_are_alike_and_lie_behind_the_fronts(printed, deck_of, paper):
    pages, _ = printed(deck_of('{name: "Ant {n}", n: 1..13}'), "--backs", "--paper", paper)
    for front, back, count in ((pages[0], pages[1], 9), (pages[2], pages[3], 4)):
        turned = sorted((front.width * MM - x, y) for x, y in frames(front))
        assert len(turned) == count
        for behind, centre in zip(sorted(frames(back)), turned, strict=True):
            assert behind == pytest.approx(centre, abs=0.11)
        assert Counter(char["text"] for char in back.chars) == Counter("Small" * 2 * count)
    assert "tokens" in text_of(pages[4])
    assert not pages[5].objects
    assert "2 players" in text_of(pages[6])


def test_the_reference_sheet_follows_the_params(printed):
    sheet = text_of(printed("attack_and_defense", "--set", "repelled_cost=7")[0][-1])
    assert "If the attack is weaker, the attacker loses 7 blood." in sheet
    assert "Repelled Player A’s power is less than player D’s guard Player A loses 7 blood." in sheet
    assert "The player’s power: the sum of attack in the player’s hand." in sheet
    assert "Counter tie" not in sheet
    assert "_" not in sheet

    sheet = text_of(printed("attack_and_defense", "--variant", "basic", "--set", "counter_wins_ties=true")[0][-1])
    assert "variant: basic" in sheet
    assert "offers to reconcile" not in sheet
    assert "Counter tie Player D’s power equals player A’s guard Player A loses 2 blood." in sheet


def test_tables_keep_their_meaning_in_words(printed, small_game):
    more = """params: {side: {default: left, choices: [left, right]}, bonus: 2}
tables:
  pay(p): |
    | row   | whenever                     | then                                 |
    | right | side == right                | p.points += 1                        |
    | left  | side == left                 | p.points += (p.points + 1) * bonus   |
    | full  | count(players) > bonus + 1   | p.points -= bonus * 3                |
"""
    sheet = text_of(printed(small_game("pay(player 1)\nend with highest points", more))[0][-1])
    assert "Every row that fits applies." in sheet
    assert "Right" not in sheet
    assert "Left Always The player gains points equal to (the player’s points + 1) × 2." in sheet
    assert "Full The number of players is more than 3 The player loses 6 points." in sheet


def test_long_rules_go_on_to_further_pages(printed, deck_of):
    rules = "".join(f"  Rule {number} is short.\n" for number in range(120))
    pages, _ = printed(deck_of("{name: Ant}", f"rules: |\n{rules}"))
    assert re.findall(r"Rule (\d+)", " ".join(map(text_of, pages[2:]))) == [str(number) for number in range(120)]
    assert len(pages) > 4


def test_a_card_without_text_shows_its_effect(printed, small_game):
    deck = '[{name: Miner, effect: "p.points += wage"}, {name: Bard, effect: "p.points += 1", text: Sing.}]'
    rules = "for c in deck: c.effect(player 1)\nend with highest points"
    pages, _ = printed(small_game(rules, "effects: [effect(p)]\nparams: {wage: 2}\n", deck))
    miner, bard = map(text_of, cells_of(pages[0]))
    assert "The player gains 2 points." in miner
    assert "Sing." in bard
    assert "gains" not in bard


def test_a_cards_text_keeps_its_lines(printed, deck_of):
    pages, _ = printed(deck_of(r'{name: Bat, text: "Flying\nDraw one."}'))
    assert cells_of(pages[0])[0].extract_text().splitlines()[-2:] == ["Flying", "Draw one."]


def test_long_text_shrinks_and_endless_text_is_reported(printed, deck_of):
    counts = {"Brief": 3, "Wordy": 130, "Endless": 390}
    deck = ", ".join(f"{{name: {name}, text: {'word ' * count}}}" for name, count in counts.items())
    pages, said = printed(deck_of(f"[{deck}]"))
    brief, wordy, endless = cells_of(pages[0])
    assert text_of(wordy).count("word") == 130
    assert [min(char["size"] for char in card.chars) for card in (brief, endless)] == pytest.approx([10, 5.5])
    assert 5.5 < min(char["size"] for char in wordy.chars) < 10
    assert text_of(endless).endswith("…")
    assert said.count("warning") == 1
    assert re.search(r"small\.yaml:4:\d+: warning: The text of `Endless` does not fit", said)


def test_other_markup_is_printed_as_it_is_written(printed, deck_of):
    markup = "<u>x</u> <b> &amp; <img src='a'/> <"
    pages, _ = printed(deck_of(f'{{name: "<i>Ant", text: "{markup}"}}', f'rules: "{markup}"\nabout: "<para>"\n'))
    assert f"<i>Ant {markup}" in text_of(pages[0])
    assert markup in text_of(pages[-1])
    assert "<para>" in text_of(pages[-1])


def test_signs_and_accents_print_and_missing_glyphs_are_reported(printed, deck_of):
    pages, said = printed(deck_of("{name: Épée, text: Łódź Ωμέγα Туз ♠♥♦♣}"))
    assert "Épée Łódź Ωμέγα Туз ♠♥♦♣" in text_of(pages[0])
    assert said == ""
    pages, said = printed(deck_of("[{name: Dragon 龍}, {name: שלום}]"))
    assert "Dragon □" in text_of(pages[0])
    assert "The font lacks `龍` (U+9F8D)" in said
    assert "--font" in said
    assert "right to left" in said


def test_another_font_is_used_and_dejavu_fills_its_gaps(printed, deck_of):
    pages, said = printed(deck_of("{name: Ant, text: Z ☃}"), "--font", FONTS / "STIXGeneral.ttf")
    fonts = {char["text"]: char["fontname"] for char in pages[0].chars}
    assert "STIX" in fonts["Z"]
    assert "DejaVu" in fonts["☃"]
    assert said == ""


@pytest.mark.parametrize("kept", [0, 100, 20_000])
def test_a_damaged_font_is_a_wrong_call(run, tmp_path, kept):
    font = tmp_path / "cut.ttf"
    font.write_bytes((FONTS / "STIXGeneral.ttf").read_bytes()[:kept])
    result = run("print", "war", "-o", tmp_path / "out.pdf", "--font", font)
    assert result.exit_code == 2
    assert "cut.ttf` cannot be used" in result.stderr


@pytest.mark.parametrize(("name", "mode"), [("a.png", "RGBA"), ("a.png", "I;16"), ("a.jpg", "CMYK"), ("a.gif", "P")])
def test_a_picture_keeps_its_shape_on_every_copy(printed, deck_of, tmp_path, name, mode):
    (tmp_path / "art").mkdir()
    Image.new(mode, (1500, 1000)).save(tmp_path / "art" / name)
    pages, _ = printed(deck_of(f"[{{name: Ant, image: art/{name}, copies: 2}}, {{name: Bee}}]"))
    assert [len(card.images) for card in cells_of(pages[0])] == [1, 1, 0]
    picture = pages[0].images[0]
    assert picture["width"] / picture["height"] == pytest.approx(1.5)
    assert picture["srcsize"] == (750, 500)


def test_every_picture_at_fault_is_named_at_its_line(run, tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    Image.effect_noise((64, 64), 50).save(tmp_path / "outside.png")
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    (folder / "cut.png").write_bytes((tmp_path / "outside.png").read_bytes()[:300])
    (folder / "words.png").write_text("no picture")
    Image.new("1", (7000, 7000)).save(folder / "vast.png")
    with (folder / "heavy.png").open("wb") as file:
        file.truncate(20_000_001)
    faults = {
        "gone.png": "There is no file",
        "../outside.png": "outside the game's folder",
        "link.png": "outside the game's folder",
        "cut.png": "damaged",
        "words.png": "not a picture",
        "vast.png": "40,000,000 pixels",
        "heavy.png": "20,000,000 bytes",
    }
    (folder / "cards.csv").write_text("name,image\n" + "".join(f"Card {n},{file}\n" for n, file in enumerate(faults)))
    (folder / "game.yaml").write_text("format: 1\nname: G\nplayers: 1\ndeck: cards.csv\nphases: {game: end won}\n")
    result = run("print", folder / "game.yaml", "-o", tmp_path / "out.pdf")
    assert result.exit_code == 1
    for line, message in enumerate(faults.values(), 2):
        assert re.search(rf"cards\.csv:{line}:8: error: .*{message}", result.stderr)
    assert not (tmp_path / "out.pdf").exists()


def test_only_a_pdf_is_replaced(run, deck_of, tmp_path):
    game, output = deck_of("{name: Ant}"), tmp_path / "out.pdf"
    text = game.read_text()
    for path, why in ((game, "is not a PDF"), (tmp_path, "not a file"), (tmp_path / "no/a.pdf", "a.pdf cannot be")):
        result = run("print", game, "-o", path)
        assert result.exit_code == 1
        assert why in result.stderr
    assert game.read_text() == text
    output.write_bytes(b"%PDF-old")
    assert run("print", game, "-o", output).exit_code == 0
    assert output.read_bytes().rstrip().endswith(b"%%EOF")


def test_a_failed_write_leaves_the_old_pdf_and_no_litter(run, deck_of, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    game, output = deck_of("{name: Ant}"), tmp_path / "out.pdf"
    output.write_bytes(b"%PDF-old")
    monkeypatch.setattr(os, "fsync", full_disk)
    result = run("print", game, "-o", output)
    assert result.exit_code == 1
    assert "out.pdf cannot be written: No space left" in result.stderr
    assert output.read_bytes() == b"%PDF-old"
    assert set(tmp_path.iterdir()) == {game, output}


def test_every_bundled_game_prints(printed, bundled):
    pages, said = printed(bundled)
    game = rulesrun.load(bundled)
    cards = len(rules_of(game).definition.deck.names)
    sheets = -(-cards // 9)
    assert said == ""
    assert len(cells_of(pages[sheets - 1])) == cards - 9 * (sheets - 1)
    assert game.rules.split("\n")[0] in " ".join(map(text_of, pages[sheets:]))


CAMP = """
format: 1
name: Camp
players: 2
deck:
  - {name: Wolf, attack: 2, health: 1, copies: 2}
  - {name: Wall, health: 3}
  - {name: Imp, attack: 1, health: 1}
  - {name: Gold, copies: 2}
decks: {red: [Wolf], blue: [Wall]}
tokens: [Imp]
zones:
  board: {per: player, shows: {attack: power, health: left}, turned: tired}
  market: {piles: [Gold]}
  grave: {per: player}
counters:
  points: {per: player, max: 1}
  steps: {bookkeeping: true}
  damage: {per: card}
  cursed: {per: card, start: false}
  tired: {per: card, start: false}
terms: |
  power(c) = c.attack
  left(c) = c.health - c.damage
triggers: |
  when c in board has left(c) <= 0: move c to owner(c).grave
  when c leaves p.board to grave: create 2 Imp in p.board; announce loss(p)
  at loss(p): p.board.cursed = true; swap p.board with p.grave; run triggers
  at turn_end(p): p.board.tired = false; p.points += 1
  at round_end: end with highest points, then fewest points
phases:
  game: |
    take turns p in players: move p.deck to p.board; steps += 1
"""


def test_decks_counters_on_cards_and_triggers_are_printed(printed, tmp_path):
    (tmp_path / "camp.yaml").write_text(CAMP, encoding="utf-8")
    (cards, tokens, sheet), _ = printed(tmp_path / "camp.yaml", "--set", "deck_1=blue")
    names = [re.search("Wolf|Wall|Imp|Gold", text_of(cell))[0] for cell in cells_of(cards)]
    assert names == ["Wall", "Wolf", "Wolf", "Wall", "Imp", "Gold", "Gold"]
    assert text_of(cells_of(cards)[0]).startswith("0 attack 3 health")
    assert tokens_on(tokens) == {"1 points": 2, "1 damage": 10, "cursed": 4}
    for words in (
        "7 cards",
        "Deck red A set of 2 for player 2 Wolf ×2",
        "Deck blue A set of 1 for each player Wall",
        "Market A pile for each name Gold ×2",
        "Created in play Kept aside until then Imp",
        "When a card goes from a player’s board to grave Create 2 × Imp in the player’s board; it is “loss”",
        "Each card in the player’s board is now cursed; swap the player’s board with the player’s grave; settle",
        "At the end of a player’s turn Each card in the player’s board is no longer tired",
        "(in a tie, the fewest points)",
    ):
        assert words in text_of(sheet)


def names_on(pages, names):
    return [re.search(names, text_of(cell))[0] for page in pages for cell in cells_of(page)]


def test_a_sheet_prints_with_no_game_and_without_pictures_that_it_lacks(printed, tmp_path):
    (tmp_path / "cards.csv").write_text("ID,Title,Qty,Image\n71,Otter,2,gone.png\n72,Heron,1,\n")
    pages, said = printed(tmp_path / "cards.csv")
    assert names_on(pages, "Otter|Heron|71|gone") == ["Otter", "Otter", "Heron"]
    assert "without 1 picture" in said


def test_text_is_filled_in_and_set_with_its_marks_and_icons(printed, deck_of, tmp_path):
    Image.new("RGBA", (64, 32)).save(tmp_path / "coin.png")
    deck = r"{name: Ant, hit: 2, text: 'Deal {hit}.\n<b>Q</b> *Z* [gold] {wage}'}"
    pages, _ = printed(deck_of(deck, "params: {wage: 1}\nface: {icons: {gold: coin.png}}\n"), "--set", "wage=7")
    [card] = cells_of(pages[0])
    fonts = {char["text"]: char["fontname"] for char in card.chars}
    assert card.extract_text().splitlines()[-2:] == ["Deal 2.", "Q Z 7"]
    assert "Bold" in fonts["Q"] and "Oblique" in fonts["Z"]
    assert [round(icon["width"] / icon["height"]) for icon in card.images] == [2]


def test_a_stat_is_in_the_same_spot_on_every_card(printed, deck_of):
    deck = "[{name: Ant, a: 1, b: 0, c: 7, d: 2, e: 8}, {name: Bee, c: 7, e: 8, text: Stings.}]"
    for more in "", "face: {top_right: c, bottom_left: e}\n":
        cards = cells_of(printed(deck_of(deck, more))[0][0])
        ant, bee = (
            [(round(c["x0"] - card.bbox[0]), round(c["top"])) for c in card.chars if c["text"] in "78"]
            for card in cards
        )
        assert ant == bee and len(ant) == 2
    assert ant[0][0] * MM > 45 and ant[1][0] * MM < 15 and (ant[1][1] - ant[0][1]) * MM > 60


def test_only_some_cards_are_printed(printed):
    pages, _ = printed("three_banners", "--only", "relic,mossback", "--set", "deck_1=forge")
    assert names_on(pages, "Mossback|Pike|Charm") == ["Mossback", "Pike", "Pike", "Charm", "Charm"]


def test_only_what_has_changed_is_printed(run, printed, deck_of, tmp_path):
    deck = "[{name: Ant, cost: 1}, {name: Bee, copies: 2}, {name: Cat, text: '{n}'}, {name: Dog}]"
    old = deck_of(deck, "params: {n: 1}\n").rename(tmp_path / "old.yaml")
    rulesrun.save_record(rulesrun.load(old).start(1), tmp_path / "old.json")
    deck = (
        deck.replace("Ant, cost: 1", "Ant, cost: 2")
        .replace("copies: 2", "copies: 3")
        .replace("]", ", {name: Elk, cost: 1}]")
    )
    new = deck_of(deck, "params: {n: 2}\n")
    for earlier in old, tmp_path / "old.json":
        assert names_on(printed(new, "--changed-since", earlier)[0], "Ant|Bee|Cat|Dog|Elk") == [
            "Ant",
            "Bee",
            "Cat",
            "Elk",
        ]
    same = run("print", new, "--changed-since", new, "-o", tmp_path / "none.pdf")
    assert (same.exit_code, "No card has changed" in same.stdout, (tmp_path / "none.pdf").exists()) == (0, True, False)


@pytest.mark.parametrize(
    ("words", "across", "down"),
    [
        (["--size", "mini"], [44] * 4, [63] * 4),
        (["--size", "90x60"], [90] * 2, [60] * 4),
        (["--bleed", 3], [63, 6, 63], [88, 6, 88, 6, 88]),
    ],
)
def test_the_cuts_follow_the_size_and_the_bleed(printed, deck_of, words, across, down):
    for marks, expected in zip(
        cuts(printed(deck_of("{name: Ant, copies: 16}"), *words)[0][0]), (across, down), strict=True
    ):
        assert [(b - a) * MM for a, b in pairwise(marks)] == pytest.approx(expected, abs=0.02)


def test_each_deck_has_its_back_and_so_its_own_copy_of_a_shared_card(printed, small_game):
    more = "decks: {red: [Ant, Bee], blue: [Ant]}\nface: {backs: {red: red, blue: blue}}\n"
    pages, _ = printed(small_game("end drawn", more, "[{name: Ant}, {name: Bee}]", players=1), "--backs")
    assert names_on(pages[:1], "Ant|Bee") == ["Ant", "Bee", "Ant"]
    assert re.findall("RED|BLUE", "".join(char["text"] for char in pages[1].chars)) == ["RED"] * 4 + ["BLUE"] * 2


def test_a_long_count_gets_a_track_and_many_small_ones_get_dice(run, printed, small_game, tmp_path):
    game = small_game("points -= 1; wounds += 1\nend with highest points", deck="{name: Ant}")
    counters = "points: {per: player, start: 20}\n  wounds: {per: player, slots: 1..5, max: 6}"
    game.write_text(game.read_text().replace("points: {per: player}", counters))
    (_, markers, tracks, sheet), _ = printed(game)
    assert tokens_on(markers) == {"points": 2}
    assert text_of(tracks).startswith("Points · player 1 " + " ".join(map(str, range(21))) + " Points · player 2")
    assert "Wounds Up to 10, with 6 sides" in text_of(sheet)
    assert tokens_on(printed(game, "--all-tokens")[0][1])["1 wounds"] == 60
    assert "1 card, 0 tokens and" in run("print", game, "--no-tokens", "-o", tmp_path / "a.pdf").stdout
