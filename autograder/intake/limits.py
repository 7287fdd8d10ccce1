"""How much one student may hand in. Each limit is far above real use."""

MEGABYTE = 2**20
MOST_BYTES = 200 * MEGABYTE  # unpacked, leaving out loose files that are never read
MOST_CODE_BYTES = 10 * MEGABYTE
MOST_FILES = 5000
MOST_ZIP_DEPTH = 5
MOST_FOLDER_DEPTH = 20
LARGEST_ZIP_INDEX = 32 * MEGABYTE  # a zip's list of names: room for some 300,000 files


class Refused(Exception):
    """One student's work cannot be taken in. The rest of the class is not affected."""
