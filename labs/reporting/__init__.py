"""A `Report` as terminal text or as HTML."""
