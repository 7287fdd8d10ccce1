"""`autograder serve`: the site and the desk as one application. docs/server.md has its design."""
