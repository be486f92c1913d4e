"""Reads card sheets as designers keep them: one card to a row, one attribute to a column."""
