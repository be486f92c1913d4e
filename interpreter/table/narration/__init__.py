"""Tells what happens at a table in sentences, for the terminal and the browser alike."""
