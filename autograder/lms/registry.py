"""Finding every `Lms` in this package."""

import pkgutil
from functools import cache
from importlib import import_module

import autograder.lms
from autograder.lms.grade_import import GradeImport
from autograder.lms.system import Lms


@cache
def all_lms() -> tuple[Lms, ...]:
    """In the order that help lists them."""
    found = pkgutil.iter_modules(autograder.lms.__path__, "autograder.lms.")
    modules = (import_module(each.name) for each in found)
    systems = (module.LMS for module in modules if hasattr(module, "LMS"))
    return tuple(sorted(systems, key=lambda lms: (lms.help_order, lms.name)))


@cache
def lms_named(name: str) -> Lms:
    """For "folder", which is work from no LMS, it has the defaults and recognises nothing."""
    plain = Lms(name, lambda *_: None, lambda _: None, GradeImport)
    return next((lms for lms in all_lms() if lms.name == name), plain)


def worksheet_ids(number: str) -> list[str]:
    """How a worksheet would write this number: `["Participant 7"]` for `"7"`."""
    return [lms.id_format.format(number) for lms in all_lms() if lms.worksheet]
