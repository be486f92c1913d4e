"""Checked rules to IR. What a rule means is written here, once, for both engines."""
