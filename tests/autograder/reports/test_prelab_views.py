"""What is shown of a pre-lab, however it was saved."""

import base64
import json

import pytest

from autograder.reports.prelab_views import Part, prelab_parts

CODED = base64.b64encode(b"picture").decode()
SVG = "<svg></svg>"


def parts_of(**cell):
    notebook = {"nbformat": 4, "cells": [{"cell_type": "markdown", "source": ""} | cell]}
    return prelab_parts("prelab.ipynb", json.dumps(notebook).encode())


@pytest.mark.parametrize(
    "cell",
    [
        {"attachments": {"a": {"image/png": CODED}}, "source": "![a](attachment:a)"},
        {"attachments": {"a": {"image/png": [CODED[:4] + "\n", CODED[4:]]}}},
        {"source": [f"![a](data:image/png;base64,{CODED})"]},
        {"cell_type": "code", "outputs": [{"data": {"image/png": CODED, "image/svg+xml": SVG}}]},
    ],
)
def test_a_picture_is_found_whether_attached_pasted_or_drawn(cell):
    assert parts_of(**cell) == [Part(picture=b"picture", suffix=".png")]


@pytest.mark.parametrize("junk", [7, None, [1], {"a": 1}, {"a": {"image/png": "é"}}])
def test_a_broken_picture_does_not_cost_the_text(junk):
    assert parts_of(source="My plan", attachments=junk, outputs=junk) == [Part("My plan")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_long_text_is_cut_between_letters_and_says_so(encoding):
    text, note = prelab_parts("prelab.txt", ("a" + "é" * 60_000).encode(encoding))
    assert text.text == "a" + "é" * 49_999 and "too long" in note.text


def test_a_file_that_is_not_text_is_not_shown_as_text():
    assert prelab_parts("prelab.docx", b"PK") == prelab_parts("prelab.x", b"abcdefg\0") == []
