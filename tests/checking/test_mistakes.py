import importlib
import pkgutil

import pytest

import labs.checking
import labs.steps.referees
from labs.checking.mistakes import Mistake, catalogue


def test_one_name_means_one_mistake_across_all_steps_and_languages():
    for package in (labs.checking, labs.steps.referees):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if ".sandbox." not in module.name:  # some of those are for other systems
                importlib.import_module(module.name)
    assert len(catalogue()) > 200
    with pytest.raises(ValueError, match="casino-rules"):
        Mistake("casino-rules", "Something else", "")
