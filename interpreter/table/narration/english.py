"""As much of English as it takes to make sentences from the names in a game file."""

import re

_THIRD_PERSON = {"are": "is", "have": "has", "were": "was", "do": "does", "go": "goes"}
_SECOND_PERSON = {third: second for second, third in _THIRD_PERSON.items()}
_UNCHANGING = re.compile(
    r"\w+ed|bet|bid|bought|broke|can|caught|chose|cut|dealt|drew|gave|got|had|held|hit|kept|laid|led|lost|made|may"
    r"|must|paid|put|said|shot|sold|stole|threw|took|went|will|won"
)
_NO_VERB = re.compile(
    r"all|alone|another|black|both|clubs|diamonds|down|even|first|heads|hearts|high(er)?|last|left|less|low(er)?|middle"
    r"|more|neither|no|none|not|nothing|odd|one|red|right|second|spades|tails|three|top|two|up|with|without|yes|.|.*\d.*"
)
_UNCOUNTED = re.compile(
    r"armou?r|blood|cash|damage|energy|fame|food|glory|gold|health|honou?r|influence|life|magic|mana|money|power"
    r"|prestige|renown|roem|stamina|stone|wood"
)


def is_a_verb(word: str) -> bool:
    """Of the first word of an option, which nearly always is."""
    return word.isascii() and not _NO_VERB.fullmatch(word.lower())


def third_person(verb: str) -> str:
    if verb in _THIRD_PERSON:
        return _THIRD_PERSON[verb]
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb + ("es" if re.search(r"(s|x|z|ch|sh)$", verb) else "s")


def second_person(verb: str) -> str | None:
    """From the third. None for a word that does not look like a verb."""
    if verb in _SECOND_PERSON:
        return _SECOND_PERSON[verb]
    if _UNCHANGING.fullmatch(verb):
        return verb
    return _without_s(verb) if _ends_in_s(verb) else None


def can_be_counted(noun: str) -> bool:
    """Whether `3 coins` or `3 blood` reads well, as `3 bid` does not."""
    return any(_ends_in_s(word) or _UNCOUNTED.fullmatch(word) for word in noun.split())


def amount(number: int, noun: str) -> str:
    """`1 round won`, from the name `rounds won`."""
    words = noun.split()
    plural = next((at for at, word in enumerate(words) if _ends_in_s(word)), None)
    if abs(number) == 1 and plural is not None:
        words[plural] = "life" if words[plural] == "lives" else _without_s(words[plural])
    return " ".join([str(number), *words])


def together(names: list[str]) -> str:
    return f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names)


def _ends_in_s(word: str) -> bool:
    return bool(re.fullmatch(r"[a-z]+[^su]s", word))


def _without_s(word: str) -> str:
    if re.search(r"\w[^aeiou]ies$", word):
        return f"{word[:-3]}y"
    return word[:-2] if re.search(r"(ss|x|zz|ch|sh)es$", word) else word[:-1]
