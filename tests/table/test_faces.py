"""What is on a card's face, with and without a description of it."""

import pytest
import rulesrun
from rulesrun.engine.game import rules_of
from rulesrun.language.files.wording import Run, runs_of
from rulesrun.table.faces import faces_of


@pytest.fixture
def game_of(small_game, tmp_path):
    def write(sheet, more=""):
        (tmp_path / "cards.csv").write_text(sheet, encoding="utf-8")
        rules = "move box to table\nmove deck to hand[player 1]\nask player 1:\n  play c in hand[player 1]\n"
        rules += "end with highest points"
        return small_game(rules, more, "cards.csv")

    return write


@pytest.fixture
def faces(game_of):
    return lambda *given: list(faces_of(rules_of(rulesrun.load(game_of(*given))).definition).values())


def stats(face):
    return [(stat.label, stat.value, stat.place, stat.position) for stat in face.stats]


def test_each_column_gets_its_part(faces):
    sheet = "name,kind,Main Text,Upgrade,Flavour,art,damage,taunt,♥,Notes\n"
    otter, heron = faces(
        sheet + "Otter,beast,Swim.,Dive too.,So damp.,o.png,1d6,x,2,meh\nHeron,bird,Look.,,,,2d4,,1,\n"
    )
    assert (otter.text, otter.flavour, otter.picture) == ("Swim.\nUpgrade: Dive too.", (Run("So damp."),), "o.png")
    assert (otter.kinds, otter.notes, heron.notes) == (("beast",), ("taunt",), ())
    assert stats(otter) == [("damage", "1d6", "top_left", 0), ("♥", "2", "top_left", 1)]


def test_a_stat_has_one_place_and_keeps_its_zero_and_its_plus(faces):
    sling, club, _ = faces("name,cost,pierce,speed,bonus\nSling,1,0,2,+1\nClub,2,,4,-1\nStaff,3,,,\n")
    places = [("cost", "1", "top_left", 0), ("pierce", "0", "top_left", 1), ("speed", "2", "top_left", 2)]
    assert stats(sling) == [*places, ("bonus", "+1", "row", 0)]
    assert stats(club)[1:] == [("speed", "4", "top_left", 2), ("bonus", "-1", "row", 0)]


DESCRIBED = (
    "name,side,cost,hit,life,secret,text\nOtter,sea,1,2,3,9,Deal **{hit + bonus}**.\nHeron,sky,4,5,6,8,\n",
    "params: {bonus: 10}\nface: {top_left: cost, bottom_left: hit, bottom_right: life, hide: secret, type: side,\n"
    "  labels: {cost: fish}, colours: {sea: blue, sky: '#fa0'}}\n",
)


def test_the_description_says_what_goes_where(faces):
    otter, heron = faces(*DESCRIBED)
    assert stats(otter) == [
        ("fish", "1", "top_left", 0),
        ("hit", "2", "bottom_left", 0),
        ("life", "3", "bottom_right", 0),
    ]
    assert (otter.kinds, otter.text, otter.colour, heron.colour) == (("sea",), "Deal 12.", "#1f5fa8", "#ffaa00")


def test_the_terminal_follows_the_description(run, game_of):
    screen = run("play", game_of(*DESCRIBED), "--players", "human", "--set", "bonus=20", typed="look\n").stdout
    assert all(part in screen for part in ("fish 1", "2/3", "Deal 22.")) and "secret" not in screen


@pytest.mark.parametrize(
    ("face", "said"),
    [
        ("top_left: cots", "Did you mean `cost`"),
        ("colours: {sea: bleu}", "`blue`"),
        ("backs: {ocean: red}", "No card is"),
        ("bottom_left: [hit, life]", "room for only 1"),
        ("colors: side", "`colours`"),
    ],
)
def test_a_slip_in_the_description_is_named(game_of, face, said):
    with pytest.raises(rulesrun.GameError, match=said):
        rulesrun.load(game_of(DESCRIBED[0], f"face: {{{face}}}\n"))


def test_a_placeholder_that_names_nothing_is_warned_of(game_of):
    [warning] = rules_of(rulesrun.load(game_of("name,amount,text\nOtter,2,{T}: Deal {amount} and {amont}.\n"))).warnings
    assert (warning.line, warning.hint) == (2, "Did you mean `amount`?")


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        (r"a\nb<br>c", [Run("a\nb\nc")]),
        ("<b>a *b*</b> c", [Run("a ", True), Run("b", True, True), Run(" c")]),
        ("***a***", [Run("a", True, True)]),
        ("Pay [gold]{gold}", [Run("Pay "), Run("gold", is_icon=True), Run("gold", is_icon=True)]),
        ("{Hit Points}", [Run("4")]),
    ],
)
def test_the_few_marks_are_read(text, runs):
    assert list(runs_of(text, {"hit_points": 4}, ["gold"])) == runs


@pytest.mark.parametrize(
    "text", ["2*3*4", "*/* and */*", "a * b * c", "{2}{G} [iron]", "<u>a</u> <b>", "{n // 0}", "{n.__class__}"]
)
def test_all_else_stays_text(text):
    assert "".join(run.text for run in runs_of(text, {"n": 1}, []) if not run.is_bold and not run.is_italic) == text


def test_a_colour_code_colours_its_card_and_is_not_shown(faces):
    found = faces("Name,Text colour,Color\nOrc,#000000,#FF0000\nElf,#FFF,#369\n")
    assert [(face.colour, face.details) for face in found] == [("#ff0000", ""), ("#336699", "")]


@pytest.mark.parametrize("new", ["Curse", "Relic", "Trap", "Land", "Hero", "Event", "Item"])
def test_a_new_type_leaves_the_colours_of_the_others(faces, new):
    rows = "Orc,Unit\nElf,Unit\nZap,Spell\nBolt,Spell\n"
    before, after = ([face.colour for face in faces(f"Name,Type\n{top}{rows}")] for top in ("", f"Imp,{new}\n"))
    assert after[1:] == before and len(set(after)) == 3


def test_the_description_takes_headings_and_words_in_any_case(faces):
    orc, _ = faces(
        "Name,Type,Mana Cost\nOrc,Unit,1\nElf,Unit,2\n", "face: {top_right: Mana Cost, colours: {unit: blue}}\n"
    )
    assert (stats(orc), orc.colour) == ([("mana cost", "1", "top_right", 0)], "#1f5fa8")


def test_what_only_a_program_reads_is_not_shown(faces):
    sheet = "name,en,link,credit,data,effectText,costCoins,P/T,a,b\n"
    row = '{0},{0},https://example.org/{0},Mia,"[""hit"", 2]",⚔⚔,3,1/2,0,{1}\n'
    assert faces(sheet + row.format("Orc", 0) + row.format("Elf", 1))[0].details == "cost coins 3, P/T 1/2, b 0. ⚔⚔"


def test_a_blank_in_a_sheet_stays_blank(faces):
    assert faces("Name,Cost,Attack\nOrc,1,2\nElf,2,1\nImp,1,1\nZap,3,\n")[3].details == "cost 3"


def test_doubled_brackets_and_an_icon_in_capitals_are_read():
    assert runs_of("{{n}}[Gold]{{M}}", {"n": 4}, ["gold"]) == (Run("4"), Run("gold", is_icon=True), Run("{{M}}"))
