"""The course as an nbgrader assignment: writing it, and the parts that nbgrader plugs in."""
