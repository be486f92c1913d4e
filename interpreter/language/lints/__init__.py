"""Warnings about rules that are legal but surely wrong. They read the checked tree, and change nothing in it."""
