"""Offers the encodings that a sheet may be in, each with a word as it would read."""

import re
import unicodedata
from contextlib import suppress

from .options import Answer

USUAL_ENCODINGS = "gbk", "big5", "shift_jis", "euc_kr", "cp1251", "cp1250", "mac_roman"
_WESTERN = "cp1252"
_WORD = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f]){0,20}")
_WORDS_TO_TELL, _MOST_OFFERED = 20, 4


def likely_encodings(data: bytes) -> list[Answer]:
    """Those that can read all of it, with the likeliest first and Western European last."""
    words: dict[str, list[str]] = {}
    for encoding in (*USUAL_ENCODINGS, _WESTERN):
        with suppress(UnicodeError):
            words[encoding] = _WORD.findall(data.decode(encoding))[:_WORDS_TO_TELL] or [""]
    others = sorted(words.keys() - {_WESTERN}, key=USUAL_ENCODINGS.index)
    others.sort(key=lambda encoding: -sum(map(_likeness, words[encoding])) / len(words[encoding]))
    offered = [*others[:_MOST_OFFERED], *words.keys() & {_WESTERN}]
    return [(f"If the sheet has `{words[each][0]}`", {"encoding": each}) for each in offered]


def _likeness(word: str) -> int:
    """To a real word. Almost any bytes make some Chinese one, so that tells less than capitals in their places."""
    scripts = {unicodedata.name(sign, "?").split()[0] for sign in word}
    if scripts <= {"CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL"}:
        return 1 if scripts == {"CJK"} or "HANGUL" in scripts else 2
    is_one_script = scripts == {"CYRILLIC"} or (scripts == {"LATIN"} and any(map(str.isascii, word)))
    return 3 * (is_one_script and len(word) > 2 and (word.islower() or word.istitle()))
