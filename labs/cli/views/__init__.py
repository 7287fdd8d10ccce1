"""What the commands print. They load rich, so commands import them late."""
