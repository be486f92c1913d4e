"""Sheets as designers keep them give the right cards, or a question whose answer can be pasted."""

import pickle
import re
from collections import Counter

import pytest
import rulesrun
from rulesrun.engine.game import rules_of
from rulesrun.table.faces import faces_of

RULES = "shuffle deck\nmove deck to table\nmove box to hand[player 1]\n{}\nend with highest points"


@pytest.fixture
def game_of(small_game, tmp_path):
    def write(sheet, deck="cards.csv", rule="", more=""):
        (tmp_path / "cards.csv").write_bytes(sheet.encode() if isinstance(sheet, str) else sheet)
        return small_game(RULES.format(rule), more, deck)

    return write


def read(path):
    """The copies of each card, or None, and what is asked or refused."""
    try:
        rules = rules_of(rulesrun.load(path))
    except rulesrun.GameError as error:
        return None, error.diagnostics
    return dict(Counter(rules.definition.deck.names)), rules.warnings


def paste(path, question, answer=0):
    line = re.findall(r"^ +(deck: .*)$", question.hint, re.MULTILINE)[answer]
    path.write_text(re.sub("^deck: .*$", lambda _: line, path.read_text("utf-8"), flags=re.MULTILINE), "utf-8")


def faces(path):
    return faces_of(rules_of(rulesrun.load(path)).definition)


@pytest.mark.parametrize(
    "heading",
    [
        *("num_cards", "Number of Copies", "No. of cards", "# of cards", "NumCopies", "Card Count", "How many?"),
        *("Qty.", "Copies in deck", "Amount in deck", "Quantity to print", "Total cards", "Deck count", "# in deck"),
    ],
)
def test_a_plain_heading_for_a_quantity_is_understood(game_of, heading):
    assert read(game_of(f"Name,{heading},Cost\nOtter,4,1\nHeron,x3,1\nMole,0,1\n")) == ({"Otter": 4, "Heron": 3}, [])


@pytest.mark.parametrize("heading", ["Title", "Card Title", "CardName", "Spell name", "Name (EN)", "Card"])
def test_a_plain_heading_for_a_name_is_understood(game_of, heading):
    sheet = f"Card #,Artist name_notes,{heading},Qty\n1,Mia,Knight,3\n2,Lou,Mage,2\n"
    assert read(game_of(sheet)) == ({"Knight": 3, "Mage": 2}, [])


@pytest.mark.parametrize(
    ("sheet", "cards"),
    [
        ("name|cost\nOtter|1\nHeron|2", {"Otter": 1, "Heron": 1}),
        ("colour,value\nred,1\nblue,2", {"red 1": 1, "blue 2": 1}),
        ("value,cost\n0,0\n0,1", {"0 0": 1, "0 1": 1}),
        ("#,Name\n1,Otter\n2,Heron", {"Otter": 1, "Heron": 1}),
        (
            "name,side,qty\nDodge,left,2\nDodge,right,1\ndodge,right,1",
            {"Dodge (left)": 2, "Dodge (right)": 2},
        ),
        ("name,cost\nOwl,1\nOwl,2\nOwl,1", {"Owl (cost 1)": 2, "Owl (cost 2)": 1}),
        ("name,notes\nOwl,new\nOwl,old", {"Owl": 2}),
        (
            "name,qty,cost\nOwl,2,1\nFox,3,2\nSubtotal,5,\nElk,1,6\nSubtotal,1,\nGrand total,6,\nAverage,2,3.0",
            {"Owl": 2, "Fox": 3, "Elk": 1},
        ),
        ("name,qty\nOwl,2\nFox,3\n,5", {"Owl": 2, "Fox": 3}),
        ("name,qty,cost\nOwl,2,1\nFox,3,2\nAverage cost,,1.6", {"Owl": 2, "Fox": 3}),
        ("name,qty,cost\nOwl,2,1\nTotal Eclipse,2,7\nMax,1,3", {"Owl": 2, "Total Eclipse": 2, "Max": 1}),
    ],
)
def test_what_is_plain_is_read_unasked(game_of, sheet, cards):
    found, asked = read(game_of(sheet))
    assert ({name.casefold(): n for name, n in found.items()}, asked) == (
        {k.casefold(): n for k, n in cards.items()},
        [],
    )


SECTIONS = "Name,Qty,Cost\nCREATURES,,\nGoblin,3,2\nKnight,2,3\n-- Spells --,,\nBolt,2,1\n,,\nTotal cards,7,"


@pytest.mark.parametrize(
    ("sheet", "place", "unanswered", "first", "second"),
    [
        ("Name,Amount\nOwl,3\nFox,2", (1, 6), 2, 5, 2),
        ("Name,Anzahl\nOwl,3\nFox,2", (1, 6), 2, 5, 2),
        ("Name,Type,#\nSword,Card,3\nCoin,Token,4\nAxe,Card,2", (1, 11), 9, 9, 3),
        ("Name,Qty 2p,Qty 4p\nOwl,3,6\nFox,2,4", (1, 6), 2, 5, 2),
        ("Name,Qty,Count\nOwl,3,1\nFox,2,1", (1, 10), 5, 5, 2),
        (SECTIONS, (2, 1), 7, 7, 9),
        ("Name,Qty,Remarks\nBEASTS,,new\nOwl,3,new\nFox,2,old\nTotal cards,5,low", (2, 1), 5, 5, 6),
        ("Name,Qty,Cost\nBeasts,,\nOwl,3,2\nFox,2,3", (2, 1), 6, 6, 5),
        ("Name,Qty\nTotal,5\nOwl,3\nFox,2", (2, 1), 5, 5, 10),
        ("Name,Qty\nOwl,3\nFox,2\nTotal,6", (4, 1), None, 5, 11),
        ("Name,Qty\nOwl,3\n// Fox,2", (3, 1), 3, 3, 5),
        ("name,kind,quantity\nOtter,beast,2\n,beast,3\n,spell,3", (3, 1), 8, 8, 2),
        ("Creature,Qty\nOwl,3\nFox,2", (1, 1), 5, 5, 5),
        ("Otter\nHeron\nMole", (1, 1), 2, None, 3),
        ("name,cost\nOwl,1\nFox,X\nElk,3", (3, 5), None, 3, 3),
        ("name,qty\nOwl,2\nFox,TBD", (3, 5), None, 3, 2),
        ("kind,cost,\nbird,1,Owl\nbird,2,Jay", (2, 8), 2, 2, 2),
        ("name,rare\nOwl,Y\nFox,N\nElk,maybe", (4, 5), 3, 3, 3),
        ("name,cost,Notes\nOtter,1,Swim past one guard.\nHeron,2,Look at a hand.", (1, 11), 2, 2, 2),
        ("name,front,back\nOwl,a.png,b.png", (1, 12), 1, 1, 1),
    ],
)
def test_a_question_points_at_its_cell_and_either_answer_settles_it(game_of, sheet, place, unanswered, first, second):
    for answer, expected in enumerate((first, second)):
        cards, [question, *_] = read(path := game_of(sheet))
        assert (cards and sum(cards.values()), question.severity) == (unanswered, "warning" if unanswered else "error")
        assert (question.file[-9:], question.line, question.column) == ("cards.csv", *place)
        paste(path, question, answer)
        cards, asked = read(path)
        assert expected is None or (sum(cards.values()), asked) == (expected, [])


@pytest.mark.parametrize("heading", ["amount", "count", "num_cards", "title"])
def test_a_column_that_the_rules_read_is_neither_the_quantity_nor_the_name(game_of, heading):
    rule = f"points = count(c for c in table if c.{heading} == 3)"
    game = rulesrun.load(game_of(f"kind,{heading}\nowl,3\nfox,2\n", rule=rule))
    assert (rules_of(game).definition.deck.names, game.start(1).scores) == (("owl 3", "fox 2"), [1, 1])


@pytest.mark.parametrize("values", ["Y N -", "x  ", "✓ x ", "yes n ", "X - -", "ja nein nein", "T F F", "TRUE no –"])
def test_a_flag_has_many_spellings(game_of, values):
    sheet = "name,cost,rare\n" + "".join(
        f"{name},1,{value}\n" for name, value in zip("ABC", values.split(" "), strict=True)
    )
    assert rules_of(rulesrun.load(game_of(sheet))).definition.deck.attributes["rare"].values == (True, False, False)


def test_letters_that_are_words_stay_words(game_of):
    path = game_of("name,axis,mark,cost\nA,x,x,-\nB,y,,2\n", rule='points = count(c for c in table if c.mark == "x")')
    attributes = rules_of(game := rulesrun.load(path)).definition.deck.attributes
    assert (attributes["axis"].values, attributes["cost"].values, game.start(1).scores) == (("x", "y"), (0, 2), [1, 1])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("闪", "gbk"),
        ("桃", "big5"),
        ("剣", "shift_jis"),
        ("カード", "shift_jis"),
        ("Яд", "cp1251"),
        ("검", "euc_kr"),
        ("Złoto", "cp1250"),
        ("Pokémon", "mac_roman"),
    ],
)
def test_a_short_text_in_a_legacy_encoding_is_asked_about(game_of, name, encoding):
    sheet = f"Name,Qty\n{name},2\n".encode(encoding)
    _, [question] = read(game_of(sheet))
    assert question.line == 2 and "encoding: " in question.hint
    assert read(game_of(sheet, f"{{from: cards.csv, encoding: {encoding}}}")) == ({name: 2}, [])


def test_the_game_file_can_say_it_all(game_of):
    sheet = "My deck\nA;B;C;D;E;F\nOwl;2;Hoots;o.jpg;x;7\nold;9;;;;\nFox;1;Runs;f.jpg;y;n/a\nElk;5;;;;\n"
    deck = "{from: cards.csv, headings: 2, name: A, quantity: B, text: C, picture: D, picture_folder: art, ignore: E, "
    path = game_of(sheet, deck + "blank: n/a, skip: [Old, 6..9]}")
    assert read(path) == ({"Owl": 2, "Fox": 1}, [])
    owl = faces(path)["Owl"]
    assert (owl.text, owl.picture, owl.facts) == ("Hoots", "art/o.jpg", (("f", "7"),))


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("quantity: Copys", "Did you mean `Copies`?"),
        ("quantity: , x: 1", "has no value"),
        ("skpi: 2", "`skip`"),
        ("skip: Elk", "No row"),
        ("worksheet: A", "Only a workbook"),
        ("encoding: rot13", "no encoding"),
        ("headings: top", "number of their row"),
    ],
)
def test_a_slip_in_the_entry_is_shown_in_the_game_file(game_of, entry, said):
    _, [found] = read(game_of("Name,Copies\nOwl,2", f"{{from: cards.csv, {entry}}}"))
    assert found.file.endswith("small.yaml") and said in str(found)


def test_all_the_faults_of_a_sheet_come_in_one_run(game_of):
    _, found = read(game_of("name,qty,cost,power\nOwl,few,1,1\nFox,-1,#REF!,2\nElk,1,#N/A,big\nYak,?,2,3,4\n"))
    assert [(each.line, each.column) for each in found] == [(2, 5), (3, 5), (3, 8), (4, 7), (4, 12), (5, 5), (5, 11)]


def test_cards_of_one_name_print_alike_and_moves_tell_them_apart(game_of, tmp_path):
    rule = "ask player 1:\n  play c in table if c.title == Dodge: points += 1"
    path = game_of("name,side,quantity\nDodge,left,2\nDodge,right,2\nLunge,left,1\n", rule=rule)
    state = rulesrun.load(path).start(1)
    assert list(map(str, state.moves())) == ["play Dodge (left)", "play Dodge (right)"]
    assert [(face.title, face.kinds) for face in faces(path).values()][:2] == [
        ("Dodge", ("left",)),
        ("Dodge", ("right",)),
    ]
    state.play("play Dodge (right)")
    rulesrun.save_record(state, tmp_path / "saved.json")
    for again in rulesrun.load_record(tmp_path / "saved.json"), pickle.loads(pickle.dumps(state)):
        assert again.view("all") == state.view("all")
    _, [found] = read(
        game_of("name,side\nDodge,left\nDodge,right\n", rule="points = count(c for c in table if c.name == Dodge)")
    )
    assert "Dodge" in str(found)


def test_every_command_shows_a_question_and_validate_says_what_it_read(run, game_of, tmp_path):
    path = game_of(SECTIONS)
    for words in ["play", "--players", "random"], ["simulate", "-n", 1], ["test"], ["print", "-o", tmp_path / "a.pdf"]:
        assert 'skip: [CREATURES, "-- Spells --"]}' in run(words[0], path, *words[1:]).stderr
    said = run("validate", path).stdout
    assert "cards.csv: 7 cards of 3 kinds\n  name: `Name`\n  quantity: `Qty`\n  attributes: `Cost`\n" in said
    assert "rows left out: 2, 5 and 8" in said


def test_new_writes_a_game_that_deals_a_sheet_and_leaves_the_sheet_alone(run, tmp_path):
    sheet = tmp_path / "my cards, v2.csv"
    sheet.write_bytes(
        data := "ID,Title,Qty,Cost,Deck,Art\n7,Épée,4,X,hand,a.png\n8,Owl,3,1,table,\n9,Elk,1,2,deck,\n".encode(
            "cp1252"
        )
    )
    (tmp_path / "a.png").write_bytes(b"picture")
    for game in tmp_path / "here.yaml", tmp_path / "elsewhere" / "there.yaml":
        assert "8 cards of 3 kinds" in run("new", game, "--from", sheet).stdout
        assert run("validate", game).stdout.endswith(": ok\n")
        assert rulesrun.load(game).start(1).view(0)["zones"]["hand"][0]["count"] == 4
        assert "Épée" in run("play", game, "--players", "random").stdout
        assert [(game.parent / name).read_bytes() for name in (sheet.name, "a.png")] == [data, b"picture"]


def test_new_writes_a_game_in_which_an_open_question_can_be_answered(run, tmp_path):
    (tmp_path / "cards.csv").write_bytes("Name\n闪\n".encode("gbk"))
    refused = run("print", tmp_path / "cards.csv", "-o", tmp_path / "a.pdf")
    assert refused.exit_code == 1 and "rulesrun new" in refused.stderr
    said = run("new", game := tmp_path / "mine.yaml", "--from", tmp_path / "cards.csv").stderr
    line = int(re.search(r"on line (\d+) of mine.yaml", said)[1])
    assert game.read_text("utf-8").split("\n")[line - 1] == "deck: cards.csv"
    paste(game, read(game)[1][0])
    assert read(game) == ({"闪": 1}, [])


UNITS = "Name,Type,Qty,Cost\nOrc,Unit,3,1\nElf,Unit,2,2\n"
THREE = "Name,Qty,Cost\nOrc,3,1\nElf,2,2\nZap,4,3\n"


@pytest.mark.parametrize(
    ("sheet", "unanswered", "real"),
    [
        (UNITS + "Units,,5,\nZap,Spell,4,1\nSpells,,4,\nDeck size,,9,", 27, 9),
        (UNITS + "Troops,Unit,5,", 10, 5),
        ("Name,Qty,Cost\nOrc,3,1\nElf,2,2\nArmy,5,\nZap,4,1\nBolt,2,3\nMagic,6,\nTotal,11,", None, 11),
        ("Name,Qty,Cost\nArmy,5,\nOrc,3,1\nElf,2,2", 10, 5),
        *((f"Name,Qty\nOrc,3\nElf,2\n{label},5", 10, 5) for label in ("All", "Overall:", "Σ", "Insgesamt", "Всего")),
        ("Name,Qty\nOrc,3\nElf,2\nZap,4\nYhteensä,9", 18, 9),
        (THREE + "Everything,9,6", 18, 9),
        (THREE + ",,\nGoal,60,\nStill to make,51,", 120, 9),
        (UNITS + "Zap,Spell,4,1\nLands to add,,24,", 33, 9),
        (THREE + "Min,2,1\nMax,4,3", 15, 9),
        ("Name,Qty,Rare\n== Units ==,,FALSE\nOrc,3,FALSE\nElf,2,TRUE\nSpells,,FALSE\nZap,4,FALSE\n,,FALSE", 10, 9),
        ("Name,Type,Cost\n---,---,---\nOrc,Unit,1\nElf,Unit,2", 3, 2),
        ("| Name | Qty |\n|---|---|\n| Orc | 3 |\n| Elf | 2 |", 5, 5),
        (THREE + "#Imp,2,2", 11, 9),
        ("name,cost\nstring,int\nOrc,1\nElf,2", 2, 2),
        ("name,kind\nstring,string\nOrc,unit\nElf,unit", 3, 2),
        *(
            (f"Name,{heading}\nOrc,3\nElf,2", 2, 5)
            for heading in ("Duplication", "item-count", "Per deck", "Pcs", "Cnt")
        ),
        ("Name,Times,#\nOrc,1,3\nElf,1,2", 5, 5),
        ("Name,Cost\n3x Orc,1\nElf x2,2\nZap,3", 3, 6),
        ("Name,Qty,Print?\nOrc,3,yes\nElf,2,no", 5, 3),
        ("Name,Qty,Exclude\nOrc,3,\nElf,2,x", 5, 3),
        ("Name,Qty,,Type,Total\nOrc,3,,Units,5\nElf,2,,Spells,4\nZap,4,,,", 9, 9),
        ("Name,Qty,,Name,Qty\nOrc,3,,Zap,4\nElf,2,,Bolt,1", None, 10),
        ("Title,Qty,Title,Qty\nOrc,3,Zap,4\nElf,2,Bolt,1", 5, 10),
        ("Name,Qty\nOrc,3\nElf,2\n\nTitle,Copies\nStorm,2\nSun,1", None, 8),
        ("Title,Qty\nStorm,2\nSun,1\n\nName,Qty,Cost\nOrc,3,1\nElf,2,2", 5, 8),
        ("Name,Orc,Elf\nType,Unit,Unit\nText,Hit a foe.,Shoot.\nQty,3,2", 3, 5),
        ("Thief;3;2;Swap two piles.\nDouble;4;big;Worth twice.\nEcho;4;big;Copy a card.", 1, 3),
        ("move,1,490\nrest,2,500", None, 2),
        ("text,value,feature\nBig garden,1,GREEN\nStone fireplace,1,GREEN", 2, 2),
        ("Name,Qty\nOrc,3\nElf,-\nImp,-", None, 3),
        ("Name,Qty\nOrc,0\nElf,0", None, 2),
    ],
)
def test_the_first_line_offered_gives_the_real_cards(game_of, sheet, unanswered, real):
    cards, [question, *_] = read(path := game_of(sheet))
    assert (cards and sum(cards.values())) == unanswered
    paste(path, question)
    cards, asked = read(path)
    assert (sum(cards.values()), asked) == (real, [])


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Qty,Cost\nOrc,2,1\nElf,2,2\nZap,4,3",
        "Name,Qty\nOrc,1\nElf,1\nImp,1\nZap,3",
        "Name,Cost,Attack\nOrc,1,2\nElf,2,1\nZap,3,",
        "Name,Qty,Attack,Text\nOrc,2,1,Hit.\nElf,2,2,Shoot.\nZap,4,,Burn.",
        "Name,Qty,Suit,Value\nOwl,1,air,1\nFox,1,land,2\nEel,1,sea,3\nJoker,2,,",
        THREE + "All In,2,1\nMax,1,9\nCount Orlok,1,6",
        THREE + ",,\nImp,1,2\nBat,9,1",
        "Name,Qty,Attack,Health\nZap,1,,\nOrc,2,1,1\nElf,2,2,1\nImp,1,1,3\nBolt,6,,",
        "Name,Cost\n2 of Cups,1\n5 Gold,2\n#4,3",
        "Name,Cost,,Attack,Health\nOrc,1,,2,2\nElf,2,,1,3\nZap,3,,,",
        "Name,Cost,,Tribe,Attack\nOrc,1,,green,2\nElf,2,,wood,3",
        'Name,Qty,Text\nOrc,3,"Hit, run, hide.\nThen, if you can, draw."\nElf,2,Shoot.',
        "Name,Type\nAttack,basic\nHealth,basic\nPower,basic",
        "Name,Skip,Gem count\nOrc,yes,1\nElf,no,2",
        "Nombre,Nivel,Poder\nUno,5,2100\nDos,7,2400",
    ],
)
def test_an_ordinary_sheet_gets_no_question(game_of, sheet):
    assert read(game_of(sheet))[1] == []


@pytest.mark.parametrize(
    "sheet",
    ['Name,Qty,Text\nOrc,3,"Charge!\nElf,2,Shoot.\nImp,2,Move 6"\n', 'Type,Name,Qty\n",Elf,2\n",Imp,2\nSpell,Zap,4'],
)
def test_stray_quotes_that_swallow_rows_are_asked_about(game_of, sheet):
    cards, [question] = read(path := game_of(sheet))
    assert question.line == 2 and "looks like rows" in question.message
    paste(path, question)
    assert read(path) == (cards, [])


def test_a_picture_may_be_named_without_its_folder_and_ending(game_of, tmp_path):
    path = game_of("Name,Art\nOrc,orc\nElf,elf\n")
    assert read(path)[1] == []
    (tmp_path / "art").mkdir()
    (tmp_path / "art" / "elf.png").write_bytes(b"")
    paste(path, read(path)[1][0])
    assert (read(path)[1], faces(path)["Elf"].picture) == ([], "art/elf.png")


@pytest.mark.parametrize(("name", "encoding"), [("Эльф", "cp1251"), ("Épée", "mac_roman"), ("カード", "shift_jis")])
def test_the_likeliest_encoding_is_offered_first_with_a_word(game_of, name, encoding):
    _, [question] = read(path := game_of(f"Name,Qty\n{name},2\n".encode(encoding)))
    assert f"`{name}`" in question.hint
    paste(path, question)
    assert read(path) == ({name: 2}, [])


def test_a_hint_fits_its_fault(game_of):
    _, [twice] = read(game_of("Name,Qty,Qty\nOrc,3,1"))
    assert "quantity: B}" in twice.hint and "quantity: C}" in twice.hint
    _, [word] = read(game_of("Name,Qty\nOrc,two"))
    assert "Write `2`" in word.hint and "blank: " not in word.hint
    _, [stray] = read(game_of("Name,CardID,frontTemplateId,folder\nOrc,7,1,old"))
    assert "ignore: [CardID, frontTemplateId, folder]}" in stray.hint


def test_a_sheet_that_is_printed_alone_cites_no_game_file(run, tmp_path):
    (tmp_path / "gods.csv").write_text("id,name,art\n7,Orc,https://example.org/orc.png\n")
    said = run("print", tmp_path / "gods.csv", "-o", tmp_path / "out", "--bleed", "3mm").stderr
    assert "gods.csv:1:1" in said and "gods.yaml" not in said and "never fetched" in said
    assert (tmp_path / "out.pdf").exists()
