"""The rules that several steps share, each with the mistakes that it can name."""
