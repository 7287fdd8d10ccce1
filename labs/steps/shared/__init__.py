"""What several stock steps share. Like them, it is written on `labs.authoring` alone."""
