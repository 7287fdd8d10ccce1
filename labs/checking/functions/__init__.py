"""Checks that call a student's functions and methods."""
