"""Arguments and results: sending them to the child and back, comparing them, and showing them."""
