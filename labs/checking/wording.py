"""Putting a step's pages, titles and messages into the words of one course.

In a page, a starter or a check's title, `{{name}}` is one of the course's blanks, and
`{{if name}} ... {{else}} ... {{end}}` (or `{{if not name}}`) keeps the part that holds. A tag
that is alone on its line, perhaps in a comment, takes the line with it.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from labs.checking.languages import Language
from labs.checking.program import Function, camel_case

_CHOICE = r"if (?:not )?[\w.]+|else|end"
_TAG = rf"(?m)^[ \t]*(?:(?:#|//) *)?\{{\{{({_CHOICE})\}}\}}[ \t]*\n|\{{\{{({_CHOICE}|[\w.]+)\}}\}}"


class Wording(NamedTuple):
    blanks: Mapping[str, object] = {}
    functions: Mapping[str, str] = {}  # the course's name for each function that it renames
    files: Mapping[str, str] = {}  # and for each file, without its suffix

    def function(self, function: Function) -> Function:
        return function._replace(name=self.functions.get(function.name, function.name))

    def with_course_names(self, text: str, language: Language) -> str:
        """The text, with the course's own names for functions and files."""
        if self.functions:
            names = dict(self.functions)
            if language.is_compiled:
                names |= {camel_case(old): new for old, new in names.items()}
                names = {old: camel_case(new) for old, new in names.items()}
            # A name that is a plain word counts only where it is called.
            text = re.sub(
                r"\b\w*(?:_|[a-z][A-Z])\w*|\b\w+(?=\()", lambda n: names.get(n[0], n[0]), text
            )
        if self.files:
            stem = r"\b\w+(?=\.(?:py|cpp|c)\b)|(?<=from )\w+(?= import)"
            text = re.sub(stem, lambda found: self.files.get(found[0], found[0]), text)
        return text


def holds(condition: str, blanks: Mapping[str, object]) -> bool:
    """`condition` is a blank's name, perhaps after `not`."""
    name = condition.removeprefix("not ")
    if name not in blanks:
        raise ValueError(f"There is no blank '{name}' to test.")
    return bool(blanks[name]) == (name == condition)


def filled(template: str, blanks: Mapping[str, object]) -> str:
    """A blank that is not known is left as it is: it may be a brace of the program's own."""
    if "{{" not in template:
        return template
    parts, kept, position = [], [True], 0
    for tag in re.finditer(_TAG, template):
        if all(kept):
            parts.append(template[position : tag.start()])
        position = tag.end()
        words = (tag[1] or tag[2]).split()
        if words[0] == "if" and len(words) > 1:
            kept.append(holds(" ".join(words[1:]), blanks))
        elif words == ["else"] and len(kept) > 1:
            kept[-1] = not kept[-1]
        elif words == ["end"] and len(kept) > 1:
            kept.pop()
        elif all(kept):
            parts.append(str(blanks.get(words[0], tag[0])))
    if len(kept) > 1:
        raise ValueError("An {{if ...}} has no {{end}}.")
    return "".join([*parts, template[position:]])
