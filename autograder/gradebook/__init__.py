"""Everything known about a class, kept in SQLite in the output folder."""
