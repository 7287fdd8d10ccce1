"""`python -m autograder`, for when the `autograder` command is not on the PATH."""

from labs.cli.startup import ignore_current_folder

if __name__ == "__main__":
    ignore_current_folder()

    from autograder.main import main

    main(prog_name="autograder")
