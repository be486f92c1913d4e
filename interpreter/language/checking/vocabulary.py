"""The words of a game (suits, ranks, card names, text in quotes), each with a number that stands for it in play."""

from ..definition import Definition
from ..files.built_in import DECK_NAME


class Vocabulary:
    def __init__(self, definition: Definition) -> None:
        self.words: list[str] = []
        self._ids: dict[str, int] = {}
        self._attributes: dict[str, str] = {}
        deck = definition.deck
        # Suits come first so that their numbers are small, which keeps tables by suit small.
        first = sorted(deck.attributes, key=lambda name: (name != "suit", name == "name", name != "rank"))
        self.domains = {
            name: list(deck.attributes[name].words) for name in first if deck.attributes[name].kind == "word"
        }
        if deck.ranked_by in self.domains:
            self.domains[deck.ranked_by].sort(key=lambda rank: deck.strengths.get(rank, 0))
        if len(definition.lists.decks) > 1:
            self.domains[DECK_NAME] = list(definition.lists.decks)
        for name, param in definition.settings.params.items():
            if isinstance(param.default, str) and param.choices:
                self.domains.setdefault(name, [str(choice) for choice in param.choices])
        for holder in (*definition.zones.values(), *definition.counters.values()):
            if holder.slots and isinstance(holder.slots[0], str):
                self.domains.setdefault("slot", []).extend(map(str, holder.slots))
        for attribute, words in self.domains.items():
            for word in words:
                self.id_of(word)
                self._attributes.setdefault(word, attribute)

    def id_of(self, word: str) -> int:
        if word not in self._ids:
            self._ids[word] = len(self.words)
            self.words.append(word)
        return self._ids[word]

    def take_back(self, size: int) -> list[str]:
        """Forgets the words that came after so many, and gives them."""
        new, self.words[size:] = self.words[size:], []
        for word in new:
            del self._ids[word]
        return new

    def attribute_of(self, word: str) -> str:
        """The first attribute that takes this value, or "" if none does."""
        return self._attributes.get(word, "")

    def ids_of(self, attribute: str) -> list[int]:
        return [self._ids[word] for word in self.domains[attribute]] if attribute else list(range(len(self.words)))
