"""Comparing what a program prints with what the model prints. docs/authors.md has the rules."""
