"""Running a program, reading what it did, and the types of the verdict."""
