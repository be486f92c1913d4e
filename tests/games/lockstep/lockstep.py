"""Plays one game here and in OpenSpiel at once. We deal, and OpenSpiel's chance nodes are given our cards."""

import random


class Disagreement(AssertionError):
    pass


class Skipped(Exception):
    """The deal meets a known difference, which docs/openspiel.md lists."""


class Translator:
    """Puts one game in OpenSpiel's terms."""

    name: str  # our game
    peer: str  # what OpenSpiel loads

    def opening(self, state):
        """The chance outcomes that lead to our first position."""
        raise NotImplementedError

    def draws(self, events):
        """The chance outcomes that followed a move."""
        return []

    def actions(self, move, state):
        """The actions that make up one of our moves."""
        raise NotImplementedError

    def legal(self, theirs):
        """OpenSpiel's legal moves, in the form of `actions`."""
        return [[action] for action in theirs.legal_actions()]

    def results(self, ours, theirs):
        """Our result and theirs, in a form in which they must be equal."""
        return ours.scores, theirs.returns()


def play(translator, ours, theirs):
    """Raises Disagreement at the first step on which the two differ."""
    choices = random.Random(ours.seed)

    def expect(what, here, there):
        if here != there:
            where = f"{translator.name}, seed {ours.seed}, after {ours.moves_played} moves"
            raise Disagreement(f"{what} ({where}): {here} here, {there} in OpenSpiel\n{theirs}")

    def apply(actions, chance):
        for action in actions:
            expect("whether chance acts", chance, theirs.is_chance_node())
            expect(f"whether action {action} is legal", True, action in theirs.legal_actions())
            theirs.apply_action(action)

    apply(translator.opening(ours), chance=True)
    while not ours.over:
        expect("who moves", ours.player, theirs.current_player())
        moves = ours.moves()
        legal = sorted(translator.actions(move, ours) for move in moves)
        expect("legal moves", legal, sorted(translator.legal(theirs)))
        move = choices.choice(moves)
        apply(translator.actions(move, ours), chance=False)
        ours.play(move)
        apply(translator.draws(ours.history("all", since=ours.moves_played)), chance=True)
    expect("whether the game is over", True, theirs.is_terminal())
    expect("results", *translator.results(ours, theirs))
