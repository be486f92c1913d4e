"""Players that follow a strategy from the game file."""
