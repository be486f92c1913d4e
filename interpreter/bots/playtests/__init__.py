"""Plays games for a report, and notes in kernel code what happened in each."""
