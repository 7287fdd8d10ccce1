"""Vegas Labs in Jupyter: `check` for students; the other modules for the walkthroughs."""

from labs.notebook.checking import check

__all__ = ["check"]
