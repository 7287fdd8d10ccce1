"""The student's folder: its starters, its notebooks and the zip that is handed in."""
