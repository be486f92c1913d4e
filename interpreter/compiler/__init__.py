"""Turns a checked game into code that runs it, for a driver that the caller supplies."""
