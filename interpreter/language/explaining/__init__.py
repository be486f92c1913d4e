"""Moves an error from the line where it showed to the line that caused it."""
