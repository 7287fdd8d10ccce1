"""Pairs of programs worth a look. Nothing here changes a grade."""
