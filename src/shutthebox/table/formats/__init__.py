"""The forms in which tables are kept: in a store, in a backup, and as a saved game."""
