"""No sample's score or message changes unseen. transcript.py says how to record a change."""

import shutil
import sys

import pytest

from tests.golden.transcript import recorded, samples, section

RECORDED = recorded()


def marks(sample):
    is_compiled = not sample.endswith(".py")
    is_other_python = not is_compiled and sys.version_info[:2] != (3, 11)
    return [
        pytest.mark.skipif(is_other_python, reason="Python's own words differ by version"),
        pytest.mark.skipif(is_compiled and not shutil.which("g++"), reason="no g++"),
    ]


def test_every_sample_is_recorded():
    assert list(RECORDED) == list(samples())


@pytest.mark.parametrize("sample", [pytest.param(each, marks=marks(each)) for each in RECORDED])
@pytest.mark.one_in(12)
def test_a_samples_report_is_as_recorded(sample):
    assert section(sample) == RECORDED[sample]
