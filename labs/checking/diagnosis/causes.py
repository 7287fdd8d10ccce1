"""From a program's failures to their causes. docs/grading.md gives the method."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from labs.checking.diagnosis.bugs import LikelyBug
from labs.checking.diagnosis.edits import Edit
from labs.checking.diagnosis.evidence import Evidence, GameEvidence
from labs.checking.diagnosis.experiments import Experiments
from labs.checking.diagnosis.lines import Scene
from labs.checking.diagnosis.small_edits import Numbers, edits_of, twins
from labs.checking.mistakes import Finding, aim_of, is_a_departure, mistake_of
from labs.checking.scoring import Scoring

_NOTES = 3
_NUMBER = r"\b\d{1,6}\b"
_MOST_SUSPECTS = 60
_HEAD_START = 8  # a line's larger edits wait for the smaller ones of this many more lines


class Told(NamedTuple):
    finding: Finding  # with its lines, its trace, and its cause if that is known
    mended: Scoring | None = None  # the program's, without this mistake


class Causes:
    """Of one program's failures."""

    def __init__(self, scoring: Scoring) -> None:
        self.scoring, self.program = scoring, scoring.trial.program
        self.experiments, self.bugs = Experiments(scoring), self.program.lint()
        self._told: set[str] = set()  # the names of bugs

    def tell(self, check: str) -> Told:
        """That check's own finding."""
        finding = self.scoring.own[check]
        evidence = self.scoring.evidence_for(finding)
        scene = Scene(finding, evidence, self.program)
        mistake = mistake_of(finding)
        if evidence is None or scene.is_settled:
            return Told(scene.located())
        edits = [*self._remedies(scene)]
        if not is_a_departure(finding):
            edits += _small_edits(scene)
        lines = len(scene.happenings.ran) if scene.failure and not scene.failure.is_cut else 100
        edit, mended, others = self.experiments.mend(check, evidence, edits, lines)
        if edit and mended and isinstance(edit.why, str):
            if self._may_have_harmed(check, mended):
                others, edit = [edit, *others], None
            elif finding.lines and (mended.own or not edit.is_telling):
                edit = edit._replace(why="")  # much will stop a crash, and its values say more
            elif not edit.is_telling:
                edit = _best_told(edit, others)
        may_have_a_cause = mistake and (mistake.symptom or mistake.brief or _is_a_rule(finding))
        is_named = edit is not None and not isinstance(edit.why, str)
        if may_have_a_cause and not is_named and (mended is None or mended.own):
            edit = self._felt_bug(scene, evidence) or edit
        return Told(self._with_cause(scene, edit) if edit else scene.located(others), mended)

    def _may_have_harmed(self, check: str, mended: Scoring) -> bool:
        """Its check has a new mistake. That may be a second one, or else the edit's own work."""
        own, known = mended.own.get(check), {each.mistake for each in self.scoring.findings}
        return own is not None and own.mistake not in known and not is_a_departure(own)

    def notes(self) -> list[str]:
        """On bugs that cannot be meant, though no failure has been laid to them."""
        idle = [each.finding for each in self.bugs if not each.may_be_meant]
        idle = [each for each in idle if each.mistake not in self._told]
        return [f"{each.where}: {each.message}" for each in idle[:_NOTES]]

    def _remedies(self, scene: Scene) -> Iterator[Edit]:
        """A bug that is made several times is taken away everywhere at once."""
        bugs = sorted(self.bugs, key=lambda each: (each.may_be_meant, each.finding.mistake))
        for (may_be_meant, _), group in groupby(
            bugs, lambda e: (e.may_be_meant, e.finding.mistake)
        ):
            alike = sorted(group, key=lambda each: scene.rank_of(each.finding.lines[0]))
            if may_be_meant and len(alike) > 1:
                yield from (edit for each in alike for edit in _taking_away([each]))
            yield from _taking_away(alike)

    def _felt_bug(self, scene: Scene, evidence: Evidence) -> Edit | None:
        """Beside other mistakes a bug's remedy may mend nothing, and yet change the failure."""
        bugs = (each for each in self.bugs if each.finding.mistake not in self._told)
        certain = {each.finding.where for each in bugs if not each.may_be_meant}
        # What it changes after the game has gone wrong is not why. A departure hides the game.
        up_to = None
        if isinstance(evidence, GameEvidence) and evidence.marks and not evidence.unfinished:
            up_to = None if is_a_departure(scene.finding) else max(evidence.marks) + 1
        for edit in self._remedies(scene):
            assert isinstance(edit.why, Finding)
            if edit.why.where in certain and self.experiments.is_felt(evidence, edit, up_to=up_to):
                return edit
        return None

    def _with_cause(self, scene: Scene, edit: Edit) -> Finding:
        symptom = scene.finding
        certain = (each.finding for each in self.bugs if not each.may_be_meant)
        there = (each for each in certain if each.lines[0][:2] == edit.places[0])
        why = next(there, edit.why) if isinstance(edit.why, str) else edit.why
        if isinstance(why, str):
            told = scene.confirmed(symptom, edit)
            if aim_of(told) == "draws" and edit.alters_the_dice:  # its advice says more
                return told._replace(more=scene.advice())
            cause = ": ".join(filter(None, [f"The mistake is on line {edit.places[0][1]}", why]))
            return told._replace(more=f"\n{cause}" + "." * (not why.endswith("?")))
        self._told.add(why.mistake)
        if is_a_departure(symptom):  # that is still listed, and its marks are not about this
            symptom = symptom._replace(excerpt=(), comparison=(), mistake=why.mistake)
        bug = why._replace(
            mistake=symptom.mistake
            if why.origin and why.origin.mistake.keeps_name
            else why.mistake,
            excerpt=symptom.excerpt,
            replay=symptom.replay,
            seed=symptom.seed,
            comparison=symptom.comparison,
        )
        return scene.confirmed(bug, edit)


def _best_told(edit: Edit, others: Sequence[Edit]) -> Edit:
    """Any number makes `if total == 21` false, so that number is not what is wrong with it."""
    telling = (each for each in others if each.is_telling and each.why)
    return next(telling, edit._replace(why="") if others else edit)


def _is_a_rule(finding: Finding) -> bool:
    """Such a finding says what the program does, and a bug may be why."""
    return aim_of(finding) in ("anywhere", "tests", "stopping", "next") and not finding.lines


def _taking_away(bugs: Sequence[LikelyBug]) -> Iterator[Edit]:
    places = tuple(dict.fromkeys(line[:2] for each in bugs for line in each.finding.lines))
    for at in range(max(len(each.remedies) for each in bugs)):
        remedies = (each.remedies[: at + 1][-1] for each in bugs if each.remedies)
        patches = {(e.file, e.span.start): e for remedy in remedies for e in remedy}
        yield Edit((*patches.values(),), places, bugs[0].finding)


def _small_edits(scene: Scene) -> list[Edit]:
    finding = scene.finding
    marked = " ".join(f"{line.text} {line.note}" for line in finding.excerpt if line.note)
    numbers = Numbers(
        *([*dict.fromkeys(re.findall(_NUMBER, e))] for e in (finding.message, marked))
    )
    ranked: list[tuple[int, Edit]] = []
    # One that the failure never came to may be in the wrong place.
    blocks = (block for each in scene.suspects for block in (each.block, *each.blocks))
    beside = (each for block in blocks for each in block if each.kind not in ("def", "other"))
    for rank, statement in enumerate([*dict.fromkeys([*scene.suspects, *beside])][:_MOST_SUSPECTS]):
        tiers = edits_of(statement, scene.code, scene.values_at(statement), numbers)
        ranked += [
            (rank + _HEAD_START * at, edit) for at, tier in enumerate(tiers) for edit in tier
        ]
    if isinstance(scene.evidence, GameEvidence) and not scene.evidence.title:
        # To run two lines of a game together only hides one of them from the referee.
        ranked = [each for each in ranked if not str(each[1].why).startswith("print() ")]
    ranks = {id(edit.changes[0]): rank for rank, edit in ranked}
    for both in twins([edit for _, edit in ranked]):
        ranked.append((1 + max(ranks.get(id(each), 0) for each in both.changes), both))
    return [edit for _, edit in sorted(ranked, key=lambda each: each[0])]
