"""Reading what happened out of a program's output. Only the course's phrases count."""
