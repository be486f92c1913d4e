"""Solves small two-sided zero-sum games, and measures how far any bot is from their equilibrium."""
