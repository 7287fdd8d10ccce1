"""The course file, and the rules that turn scores into a grade."""
