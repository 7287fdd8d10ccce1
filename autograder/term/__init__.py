"""Several labs as one term. docs/course.md has the rules."""
