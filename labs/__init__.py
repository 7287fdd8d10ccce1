"""Vegas Labs: what a student needs. Nothing is imported here, so that `labs` starts quickly."""

__version__ = "3.0.0"
