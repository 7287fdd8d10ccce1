"""No sample's score or message changes unseen. transcript.py says how to record a change."""

import shutil
import sys

import pytest

from tests.golden.transcript import recorded, samples, section

RECORDED = recorded()
GAMES = ("step2/", "step4/", "step5/", "step7/", "step8/")


def marks(sample):
    is_quick = sample.startswith(GAMES) and "/wrong/" in sample and sample.endswith(".py")
    is_other_python = sample.endswith(".py") and sys.version_info[:2] != (3, 11)
    return [
        *[pytest.mark.slow] * (not is_quick),
        pytest.mark.skipif(is_other_python, reason="Python's own words differ by version"),
        pytest.mark.skipif(sample.endswith(".cpp") and not shutil.which("g++"), reason="no g++"),
    ]


def test_every_sample_is_recorded():
    assert list(RECORDED) == list(samples())


@pytest.mark.parametrize("sample", [pytest.param(each, marks=marks(each)) for each in RECORDED])
def test_a_samples_report_is_as_recorded(sample):
    assert section(sample) == RECORDED[sample]
