"""The card table itself: piles, chance, choices and endings.

Its functions are kernel code: a small subset of Python that translate.py turns into IR, so both engines share one text.
"""
