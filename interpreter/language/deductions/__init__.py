"""Finds where everyone at the table can deduce that a hidden pile lacks some cards. When in doubt, it finds nothing."""
