"""One module for each `autograder` subcommand, named for it and defining `command`."""
