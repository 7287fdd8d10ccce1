"""Who is in the class, and whose work is whose."""
