"""The numbers by which the kernel and its host talk."""

from enum import IntEnum


class Status(IntEnum):
    PLAYING = 0
    WON = 1
    DRAWN = 2
    LOST = 3
    UNFINISHED = 4
    STOPPED = 5  # a scenario's rules ran out
    SCORED = 6  # it ended with a score, and without winners


class EventKind(IntEnum):
    """Each comes with its audience, three numbers and a set of cards. It holds only what all that audience may know."""

    MOVED = 0  # from, to, how many; the cards, as far as they are known
    GATHERED = 1  # to
    SHUFFLED = 2  # where
    REVEALED = 3  # where, to whom, how many; the cards, if shown to this audience
    SET = 4  # the counter's cell, its new value, its old one
    VALUE = 5  # for the next CHOSE or SAID: which part, and a value or a count; the cards that are known
    CHOSE = 6  # the seat, the option or -1 for a secret one
    SAID = 7  # which `say`, to whom
    ROW = 8  # which row
    ENDED = 9  # the status, the winners
    CHANGED = 10  # as SET, for `+=` and the like
    WHICH = 11  # for the next event, where cards have state: a card's pile, its place among its copies there, its Role
    STEP = 12  # a statement begins: the number of its cause, and whether an `explain` stands for it
    CAUSE = 13  # its number, that of the cause within which it lies, its CauseKind


class CauseKind(IntEnum):
    NEXT_EVENT = 0  # a `say` or a row
    CHOICE = 1  # its audience is the chooser, if they have been told already
    EFFECT = 2  # with its card, and those who see that
    TRIGGER = 3
    EXPLANATION = 4
    WORDS_FOR_A_CHOICE = 5  # an explanation with which an option begins


class Role(IntEnum):
    SUBJECT = 0  # it moves, is chosen, or has the counter
    SOURCE = 1  # the pile that cards leave lies on it
    TARGET = 2


class Tail(IntEnum):
    """What an offer leaves to be picked, where its last argument is counted rather than listed."""

    NONE = 0
    CARD = 1
    SUBSET = 2
    RANGE = 3  # only Python calls it a tail; to the kernel it is a listed number that is set when it is taken


class Argument(IntEnum):
    NUMBER = 1
    CARD = 2
    CARDS = 3


ASIDE = 32  # an audience that is shifted by so many bits is told in a story, and not in a history
SEEDS = 2**53  # a game's seed fits a JSON number
KEYS = 2**63 - 1
