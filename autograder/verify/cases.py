"""A step's cases: that its model can answer them, and that no table of answers can pass for it."""

from autograder.verify.problems import Problem
from autograder.verify.samples import SEEDS
from labs.checking.cases.case import Answer, RunCase, key_of
from labs.checking.cases.trying import by_function
from labs.checking.output.layout import Item, Layout
from labs.checking.output.lines import lines_of
from labs.checking.step import Step
from labs.checking.values.display import written
from labs.errors import AuthorsError

_MOST_KINDS = 8


def unanswerable_cases(step: Step) -> list[Problem]:
    """Until these are mended, no program can be checked."""
    try:
        for seed in SEEDS if step.suites else ():
            step.setting.answer_key().answers(seed)
    except AuthorsError as error:
        return [Problem(step.folder / "checks.py", *error.args)]
    return []


def unvarying_cases(step: Step) -> list[Problem]:
    problems, file = [], step.folder / "checks.py"
    for suite in step.suites:
        published, other = ({*map(key_of, suite.draw(seed))} for seed in SEEDS)
        if suite.takes_rng and published == other:
            advice = (
                f"The check {suite.name} has no case that varies from draw to draw, so a table of "
                "the published answers would pass it. Draw some cases from `rng`. If these are "
                "all that there can be, take away its `rng` parameter."
            )
            problems.append(Problem(file, advice))
    answers = _published(step)
    groups = by_function([each.case for each in answers])
    groups["the program"] = sorted({*range(len(answers))}.difference(*groups.values()))
    for name, places in groups.items():
        if len(places) > 1 and len({written(answers[at].outcome.result) for at in places}) == 1:
            advice = (
                f"No case varies what {name or 'a snippet'} gives, so a program that always gave "
                "that would pass. Add cases with other results."
            )
            problems.append(Problem(file, advice))
    return problems


def unmentioned_exceptions(step: Step) -> list[str]:
    """An exception that the model only runs into is asked of every student, meant or not."""
    handout = step.folder / "handout.md"
    text = handout.read_text("utf-8", errors="replace") if handout.is_file() else ""
    first: dict[str, str] = {}
    for case, outcome in _published(step):
        if outcome.raised and not outcome.raised.is_meant and outcome.raised.kinds[0] not in text:
            first.setdefault(outcome.raised.kinds[0], str(case))
    return [
        f"{step.name}'s model raises {kind} for {case}, so every program must. The handout does "
        "not say so. Say it there, or leave such cases out."
        for kind, case in first.items()
    ]


def answers_read(step: Step) -> list[str]:
    """One line of each kind that the model's runs print, with its answers in brackets."""
    runs = [each for each in _published(step) if isinstance(each.case, RunCase)]
    if not runs:
        return []
    layout = Layout(
        lines_of([each.outcome.pieces for each in runs]),
        [each.case.given for each in runs],
        step.setting.answer_key().literals,
        [at for at, each in enumerate(runs) if each.outcome.status],
    )
    examples = {item.kind: item for items in reversed(layout.items) for item in reversed(items)}
    return [_bracketed(examples[kind]) for kind in layout.kinds[:_MOST_KINDS]]


def _bracketed(item: Item) -> str:
    text, end = item.line.text, len(item.line.text)
    for answer in filter(None, reversed(item.answers)):
        if (start := text.rfind(answer, 0, end)) >= 0:
            text, end = f"{text[:start]}[{answer}]{text[start + len(answer) :]}", start
    return text[:100]


def _published(step: Step) -> list[Answer]:
    answers = step.setting.answer_key().answers(SEEDS[0]) if step.suites else None
    return [each for check in (answers or {}).values() for each in check]
