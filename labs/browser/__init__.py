"""What runs under Pyodide, in the worker of the site that `autograder publish --site` writes.

The worker has two interpreters. `student` runs in one, and the other modules in the checker's.
The class server uses `lab` too.
"""
