"""Draws worlds: whole games that fit what one seat has seen. Nothing here can reach the game that is being played.

`tokens` writes the seat's history, view and moves as numbers, and `matcher` compares a replay's events with them.
A world is a `trace` of draws and choices, which `replay` follows. `mending` edits a trace until it fits, and `mixing`
edits it further so that each world comes with its right odds. `worlds` is the side of all this that Python calls.
"""
