"""Judging whole runs of a program. docs/architecture.md follows one game through here."""
