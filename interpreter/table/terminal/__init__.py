"""The table in a terminal. `session` runs a game, and the other modules draw it and read the moves."""
