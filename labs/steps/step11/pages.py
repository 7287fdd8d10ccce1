"""This step keeps its own table in every course, so its pages need only the shared blanks."""

from labs.steps.shared.blanks import shared_blanks as blanks

__all__ = ["blanks"]
