"""Grades for Canvas, Moodle and Blackboard, filled into the instructor's own downloaded sheet."""
