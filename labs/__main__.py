"""`python -m labs`, for when the `labs` command is not on the PATH."""

from labs.cli.startup import ignore_current_folder

if __name__ == "__main__":
    ignore_current_folder()

    from labs.cli.main import main

    main(prog_name="labs")
