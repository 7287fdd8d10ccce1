"""The casino on screen: the console games, the trainer and the simulator's report."""
