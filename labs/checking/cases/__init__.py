"""Exercises: the author gives inputs, and the model solution gives what is expected of each."""
