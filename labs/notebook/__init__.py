"""Vegas Labs in Jupyter. The walkthroughs use the modules `draw`, `plot` and `croupier`."""
