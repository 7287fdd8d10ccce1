"""The card-counting trainer. `session` and `coach` know nothing of Textual."""
