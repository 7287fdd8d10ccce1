"""A class run: collecting the work, checking it in parallel, and working out the grades."""
