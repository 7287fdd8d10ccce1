"""Vegas Labs in Jupyter: `check` for students; the other modules for the walkthroughs."""
