"""Spells the IR out as Python or as LLVM assembly, and runs it."""
