"""From whatever was handed in to each student's programs. Nothing here runs a student's code."""
