"""No import cycle, not even through an import inside a function or one that is only for types."""

from graphlib import TopologicalSorter

import grimp


def test_the_modules_can_be_put_in_order():
    graph = grimp.build_graph("labs", "autograder", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    in_order = list(TopologicalSorter(imports).static_order())  # a cycle raises, and is named
    assert in_order.index("labs.authoring") < in_order.index("labs.steps.step4.checks")
