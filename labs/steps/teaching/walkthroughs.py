"""A step's walkthrough, as one course has it.

The stored notebook is a template. Its cells have a page's blanks, and a cell whose metadata has
`"when": ["cpp", "not clock"]` is kept only where all of those hold.
"""

import json
from typing import Any

from labs.checking.languages import Language
from labs.checking.step import Step
from labs.checking.wording import filled, holds
from labs.errors import InputError
from labs.steps.teaching.held_back import held_until


def walkthrough_of(step: Step, language: Language) -> str:
    """The text of an .ipynb file. Its experiments run in Python, whatever the class writes."""
    try:
        return _filled_in(json.loads(step.walkthrough.read_bytes()), step, language)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{step.walkthrough} cannot be read as a walkthrough: {error}") from None


def _filled_in(notebook: Any, step: Step, language: Language) -> str:
    blanks = step.blanks(language) | {"held_until": held_until(step)}
    notebook["cells"] = [
        cell
        for cell in notebook["cells"]
        if all(holds(each, blanks) for each in cell.get("metadata", {}).pop("when", ()))
    ]
    for cell in notebook["cells"]:
        text = filled("".join(cell.get("source", "")), blanks)
        if cell.get("cell_type") != "code":  # its names are the package's, which no course renames
            text = step.for_language(text, language)
        cell["source"] = text.splitlines(keepends=True)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def words_of_walkthrough(step: Step, language: Language) -> str:
    """Its text cells, as one page."""
    cells = json.loads(walkthrough_of(step, language))["cells"]
    return "\n\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
