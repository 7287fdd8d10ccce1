"""One module for each `labs` subcommand, named for it and defining `command`."""
