"""`autograder serve`: the site and the desk as one application. See docs/architecture.md."""
