"""`rulesrun export`, checked by opening its files."""

import json
from collections import Counter

import pypdfium2
import pytest
from PIL import Image, ImageChops, ImageFilter, ImageStat


@pytest.fixture
def exported(run, tmp_path):
    def export(game, *options):
        result = run("export", game, "-o", tmp_path / "out", *options)
        assert result.exit_code == 0, result.output
        return tmp_path / "out"

    return export


def difference(one, other):
    one, other = (each.convert("L").resize((126, 176)).filter(ImageFilter.BoxBlur(1)) for each in (one, other))
    return ImageStat.Stat(ImageChops.difference(one, other)).mean[0]


def test_each_card_has_a_picture_at_print_resolution_with_a_safe_name(exported, small_game):
    folder = exported(small_game("end drawn", deck="[{name: ../Up, copies: 3}, {name: up!}, {name: CON}, {name: '?'}]"))
    listed = json.loads((folder / "rulesrun-cards.json").read_bytes())["cards"]
    assert [(card["file"], card["copies"]) for card in listed] == [
        ("up.png", 3),
        ("up_2.png", 1),
        ("con_1.png", 1),
        ("card.png", 1),
    ]
    for file in "up.png", "backs/back.png":
        with Image.open(folder / file) as picture:
            assert (picture.size, picture.mode, round(picture.info["dpi"][0])) == ((744, 1039), "RGB", 300)


def test_a_picture_is_the_card_of_the_pdf(exported, run, tmp_path):
    options = "--only", "Slinger,Tusker", "--bleed", 3
    folder = exported("three_banners", *options)
    run("print", "three_banners", "-o", tmp_path / "a.pdf", *options)
    page = pypdfium2.PdfDocument(tmp_path / "a.pdf")[0].render(scale=4 * 25.4 / 72).to_pil()  # four pixels a millimetre
    first = page.crop((4 * 36, 30, 4 * 105, 30 + 4 * 94))  # of two by three, in the middle of A4
    with Image.open(folder / "slinger.png") as slinger, Image.open(folder / "tusker.png") as tusker:
        assert slinger.size == (815, 1110) and slinger.getpixel((2, 2)) == (0xB5, 0x45, 0x1B)
        assert difference(first, slinger) < 3 < difference(first, tusker)


def test_an_export_replaces_only_an_earlier_one(exported, run, small_game):
    game = small_game("end drawn", deck="[{name: Ant}, {name: Bee}]")
    exported(game)
    folder = exported(game)
    (folder / "ant.png").unlink()
    Image.new("RGB", (9, 9)).save(folder / "bee.png")
    art, result = (folder / "bee.png").read_bytes(), run("export", game, "-o", folder)
    assert result.exit_code == 1 and "not from an earlier export" in result.stderr
    assert (folder / "bee.png").read_bytes() == art and not (folder / "ant.png").exists()


def test_the_saved_object_keeps_the_programs_limits_and_points_at_the_right_cells(exported, small_game):
    deck = '[{name: "Ant {n}", n: 1..70, kind: ant}, {name: "[b]Bee", kind: bee, copies: 2}, {name: Wasp, kind: wasp}]'
    more = "decks: {hill: kind == ant}\ntokens: [Wasp]\nface: {backs: {hill: green}}\n"
    game = small_game("end drawn", more, deck, players=1)
    folder = exported(game, "--as", "tts", "--url", "https://example.org/cards/")
    hill, bees, wasp = json.loads((folder / "small.json").read_bytes())["ObjectStates"]
    assert (wasp["Name"], hill["Name"], len(hill["DeckIDs"])) == ("Card", "DeckCustom", 70)
    assert Counter(card["Nickname"] for card in bees["ContainedObjects"]) == {"［b］Bee": 2}
    for pile in hill, bees:
        assert pile["DeckIDs"] == [card["CardID"] for card in pile["ContainedObjects"]]
        for number in pile["DeckIDs"]:
            sheet = pile["CustomDeck"][str(number // 100)]
            assert 2 <= sheet["NumWidth"] <= 10 and 2 <= sheet["NumHeight"] <= 7
            assert number % 100 < sheet["NumWidth"] * sheet["NumHeight"] - 1
    sheet = hill["CustomDeck"]["1"]
    face, back = (sheet[key].removeprefix("https://example.org/cards/").split("?")[0] for key in ("FaceURL", "BackURL"))
    assert back == "backs/back-hill.png" and (folder / back).exists()
    exported(game, "--only", "Ant 24,Ant 1")
    with (
        Image.open(folder / face) as whole,
        Image.open(folder / "ant-24.png") as one,
        Image.open(folder / "ant-1.png") as other,
    ):
        assert max(whole.size) <= 4096 and whole.mode == "RGB" and hill["DeckIDs"][23] == 123
        width, height = whole.width // 10, whole.height // 7
        cell = whole.crop((3 * width, 2 * height, 4 * width, 3 * height))
        assert difference(cell, one) < 2 < difference(cell, other)


@pytest.mark.parametrize(
    "words",
    [["--url", "x"], ["--as", "tts", "--bleed", 3], ["--bleed", "nan"], ["--size", "9x9"], ["--only", "Nobody"]],
)
def test_a_wrong_call_writes_nothing(run, tmp_path, words):
    assert run("export", "war", "-o", tmp_path / "out", *words).exit_code == 2
    assert not (tmp_path / "out").exists()


def test_exporting_some_cards_keeps_the_others_of_an_earlier_export(exported, run, small_game):
    game = small_game("end drawn", deck="[{name: Up, copies: 3}, {name: up!}]")
    before = {path: path.read_bytes() for path in exported(game).glob("*.*")}
    folder = exported(game, "--only", "up!")
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == before
    exported(game, "--as", "tts")
    result = run("export", game, "-o", folder, "--as", "tts", "--only", "up!")
    assert result.exit_code == 2 and "would be lost" in result.stderr
