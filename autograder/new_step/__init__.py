"""What `autograder new` writes: a sample step, or one that is drafted from a solution."""
