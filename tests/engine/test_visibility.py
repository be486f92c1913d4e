"""Who knows what: the views and histories of small games. The deck is unshuffled, so deals start 2C, 3C, 4C."""

import json
import textwrap

import pytest
import rulesrun

GAME = """\
format: 1
name: Secrets
players: 4
teams: 2
deck: [standard, {name: Joker, copies: 2}]
zones:
  hand: {per: player, seen_by: owner}
  forehead: {per: player, seen_by: others}
  signal: {per: player, seen_by: team}
  chest: {per: team, seen_by: team}
  grid: {per: player, slots: 1..2, seen_by: nobody}
  pile: {seen_by: everyone}
  box: {seen_by: nobody}
counters:
  bid: {per: player, seen_by: owner}
  fuse: {seen_by: nobody}
  points: {per: player}
tables:
  boast(who): |
    | row   | when      | then        | seen by |
    | proud | otherwise | who.bid = 1 | who     |
  judge: |
    | row  | when      | then     |
    | fair | otherwise | fuse = 1 |
  worth: |
    | row   | when      | value |
    | plain | otherwise | 3     |
phases:
  game: |
    me = player 1
    you = player 2
RULES
    ask me:
      stop
    end drawn
"""
SPECTATOR = None
VIEWERS = [0, 1, 2, 3, SPECTATOR]


@pytest.fixture
def play(tmp_path):
    def played(rules, *moves, stack=None, seed=1):
        path = tmp_path / "secrets.yaml"
        path.write_text(GAME.replace("RULES", textwrap.indent(textwrap.dedent(rules).strip(), "    ")))
        state = rulesrun.load(path).start(seed, stack)
        for move in moves:
            state.play(move)
        return state

    return played


def zones(state, viewer):
    return state.view(viewer)["zones"]


def events(state, viewer, kind):
    return [entry for entry in state.history(viewer) if entry["event"] == kind]


def choices(state, viewer):
    return [entry["text"] for entry in events(state, viewer, "choice")]


def who_sees(state, card):
    return [viewer for viewer in VIEWERS if card in json.dumps(state.view(viewer))]


def who_was_told(state, text):
    return [viewer for viewer in VIEWERS if text in json.dumps(state.history(viewer))]


def who_can_tell_apart(one, other):
    return [
        viewer
        for viewer in VIEWERS
        if (one.view(viewer), one.history(viewer)) != (other.view(viewer), other.history(viewer))
    ]


@pytest.mark.parametrize(
    ("zone", "viewers"),
    [
        ("pile", VIEWERS),
        ("box", []),
        ("me.grid[2]", []),
        ("me.hand", [0]),
        ("you.signal", [1, 3]),
        ("me.chest", [0, 2]),
        ("me.forehead", [1, 2, 3]),
    ],
)
def test_a_card_is_seen_by_those_who_see_its_zone(play, zone, viewers):
    state = play(f"deal 1 to {zone}")
    assert who_sees(state, "2C") == viewers
    assert who_was_told(state, "2C") == viewers


def test_everyone_sees_how_many_cards_lie_where(play):
    state = play("deal 2 to you.hand; deal 3 to box")
    for viewer in VIEWERS:
        seen = zones(state, viewer)
        assert [hand["count"] for hand in seen["hand"]] == [0, 2, 0, 0]
        assert (seen["box"]["count"], seen["deck"]["count"]) == (3, 49)
        assert [move["count"] for move in events(state, viewer, "move")] == [2, 3]


def test_the_referee_sees_everything(play):
    state = play("deal 2 to box; fuse = 7")
    assert sorted(zones(state, "all")["box"]["cards"]) == ["2C", "3C"]
    assert state.view("all")["counters"]["fuse"] == 7


def test_a_passed_card_is_seen_leaving_and_entering(play):
    state = play("deal 1 to me.hand; move me.hand to you.hand")
    assert who_was_told(state, "2C") == [0, 1]
    assert who_sees(state, "2C") == [1]


def test_a_card_taken_from_the_table_is_seen_to_go(play):
    state = play("deal 1 to pile; move pile to you.hand")
    assert all(events(state, viewer, "move")[-1]["cards"] == ["2C"] for viewer in VIEWERS)


def test_a_shuffle_gives_nothing_away(play):
    rules = "shuffle deck; deal 1 to hand"
    one, other = play(rules, stack=["AS", "KS", "QS", "JS"]), play(rules, stack=["AS", "2D", "QS", "JS"], seed=2)
    assert who_can_tell_apart(one, other) == [1]


def test_a_blind_steal_is_known_to_the_two_players_only(play):
    rules = "shuffle deck; deal 2 to you.hand; move random(you.hand) to me.hand"
    one, other = play(rules, stack=["AS", "KS"]), play(rules, stack=["2D", "3D"])
    assert who_can_tell_apart(one, other) == [0, 1]


def test_moving_a_hidden_group_does_not_show_how_it_was_sorted(play):
    rules = "shuffle deck; deal 1 to me.hand; deal 1 to you.hand; move hand to box"
    one, other = play(rules, stack=["2C", "AS"]), play(rules, stack=["AS", "2C"])
    assert who_can_tell_apart(one, other) == [0, 1]


def test_a_revealed_card_stays_known(play):
    state = play("deal 2 to you.hand; reveal 3C; deal 1 to you.hand")
    assert who_sees(state, "3C") == VIEWERS
    assert zones(state, 0)["hand"][1] == {"count": 3, "cards": ["3C"]}


@pytest.mark.parametrize(("who", "viewers"), [("you", [1]), ("me.team", [0, 2]), ("others(me)", [1, 2, 3])])
def test_a_peek_is_shown_to_some_and_noticed_by_all(play, who, viewers):
    state = play(f"deal 1 to box; reveal box to {who}")
    assert who_sees(state, "2C") == who_was_told(state, "2C") == viewers
    assert [(peek["to"], peek["count"]) for peek in events(state, SPECTATOR, "reveal")] == [(viewers, 1)]


@pytest.mark.parametrize("rule", ["move 2C to box", "gather to deck"])
def test_a_revealed_card_is_hidden_once_it_moves(play, rule):
    assert who_sees(play(f"deal 1 to me.grid; reveal 2C; {rule}"), "2C") == []


def test_an_unseen_card_leaving_a_hand_hides_the_revealed_ones(play):
    rules = "deal 3 to you.hand; reveal [2C, 3C]; move {} to box"
    assert zones(play(rules.format("4C")), 0)["hand"][1] == {"count": 2, "cards": []}
    assert who_can_tell_apart(play(rules.format("4C")), play(rules.format("2C"))) == [1]


def test_a_card_played_openly_leaves_the_revealed_ones_known(play):
    state = play("deal 3 to you.hand; reveal [2C, 3C]; move 2C to pile")
    assert zones(state, 0)["hand"][1] == {"count": 2, "cards": ["3C"]}


def test_playing_a_revealed_card_does_not_show_that_a_copy_stays(play):
    rules = """
        move [first(Joker), {}] to you.hand
        reveal {}
        ask you:
          play c in you.hand: move c to pile
    """
    with_a_copy = play(rules.format("bottom(deck)", "max(c for c in you.hand by c is not first(Joker))"), "play Joker")
    assert zones(with_a_copy, 0)["hand"][1] == {"count": 1, "cards": []}


def test_a_card_turned_up_in_a_layout_stays_known_when_its_neighbour_leaves(play):
    state = play("deal 1 to me.grid; reveal me.grid[1]; move me.grid[2] to box")
    assert who_sees(state, "2C") == VIEWERS


def test_a_card_drawn_from_a_shuffle_is_not_followed_by_one_who_peeked_before(play):
    rules = "deal 2 to box; reveal box to me; shuffle box; deal 1 from box to you.hand"
    assert who_can_tell_apart(play(rules, stack=["2C"]), play(rules, stack=["3C"])) == [1]


def test_others_see_an_option_and_its_plain_arguments(play):
    state = play("ask you:\n  call n in 1..3, s in suits, q in players", "call 2 hearts player 4")
    assert all(choices(state, viewer) == ["call 2 hearts player 4"] for viewer in VIEWERS)


def test_others_see_a_chosen_card_only_where_it_lies_in_their_sight(play):
    rules = "deal 1 to you.hand; deal 1 to pile\nask you:\n  swap a in you.hand, b in pile"
    state = play(rules, "swap 2C 3C")
    assert choices(state, 1) == ["swap 2C 3C"]
    assert choices(state, 0) == choices(state, SPECTATOR) == ["swap ? 3C"]


def test_others_see_the_size_of_a_chosen_subset(play):
    rules = "deal 3 to you.hand\nask you:\n  bury cards in subsets(you.hand, 1, 3): move cards to box"
    assert who_can_tell_apart(play(rules, "bury 2C 3C"), play(rules, "bury 2C 4C")) == [1]
    assert choices(play(rules, "bury 2C 3C"), 0) == ["bury ? ?"]


def test_of_a_secret_choice_others_learn_only_that_it_was_made(play):
    rules = "ask you secretly:\n  pass\n  offer n in 1..3: you.bid = n"
    state = play(rules, "offer 2")
    assert choices(state, 1) == ["offer 2"]
    assert [(choice["seat"], choice["option"]) for choice in events(state, 0, "choice")] == [(1, None)]
    assert who_can_tell_apart(state, play(rules, "pass")) == [1]


def test_choices_made_together_are_hidden_until_all_have_chosen(play):
    rules = "ask each p in [me, you] together:\n  rock\n  paper"
    assert who_can_tell_apart(play(rules, "rock"), play(rules, "paper")) == [0]
    assert choices(play(rules, "rock", "paper"), 2) == ["rock", "paper"]


def test_secret_choices_made_together_stay_hidden(play):
    rules = "ask each p in [me, you] together secretly:\n  rock\n  paper"
    assert who_can_tell_apart(play(rules, "rock", "rock"), play(rules, "paper", "rock")) == [0]


def test_who_is_asked_is_public(play):
    state = play("ask you secretly:\n  pass")
    assert [state.view(viewer)["player"] for viewer in VIEWERS] == [1] * 5


def test_a_hidden_counter_is_hidden_in_view_and_history(play):
    state = play("you.bid = 71; fuse = 72; you.points = 73")
    assert state.view(1)["counters"] == {"bid": [None, 71, None, None], "fuse": None, "points": [0, 73, 0, 0]}
    assert [who_was_told(state, number) for number in ("71", "72", "73")] == [[1], [], VIEWERS]


@pytest.mark.parametrize(
    ("who", "viewers"),
    [("", VIEWERS), ("to you", [1]), ("to team 2", [1, 3]), ("to [me, you]", [0, 1]), ("to [team 1]", [0, 2])],
)
def test_a_saying_reaches_those_named(play, who, viewers):
    assert who_was_told(play(f'say "Psst." {who}'), "Psst.") == viewers


def test_rows_are_told_to_those_who_see_them(play):
    state = play("boast(you); judge; fuse = worth")
    assert [who_was_told(state, row) for row in ("proud", "fair", "plain")] == [[1], VIEWERS, []]


def test_history_starts_from_a_move(play):
    state = play("repeat 3:\n  ask you:\n    pick n in 1..3", "pick 1", "pick 2", "pick 3")
    assert [entry["text"] for entry in state.history(0, since=2)] == ["pick 2", "pick 3"]
