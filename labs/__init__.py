"""Vegas Labs: what a student needs. Nothing is imported here, so that `labs` starts quickly."""

__version__ = "1.0.0"
