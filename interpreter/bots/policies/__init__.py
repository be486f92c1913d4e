"""Players that are kept in a file: its format, and each kind of policy."""
