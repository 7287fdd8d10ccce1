import time

import jwt
import pytest
import requests

from autograder.server.lti import passback
from tests.autograder.desk.support import Page, student
from tests.autograder.server.lms import CLAIM, LEARNER, ROLE, TEACHER, platform_for
from tests.autograder.server.support import in_process, wait_for
from tests.autograder.support import BROKEN, STEP6


def connect(served, platform):
    desk = Page(served.desk, "lms")
    desk.change("register", **platform.details())
    assert "have not accepted" in platform.launch("teacher", [TEACHER]).text
    assert "Sample course: Lab 6 Accept" in desk.reload().text
    desk.change("accept", activity='["c1", "r1"]')
    return desk


@pytest.fixture(scope="module")
def platform(shared):
    with platform_for(shared.address) as platform:
        connect(shared, platform)
        yield platform


def test_a_launch_signs_in_a_student_or_a_marker(shared, platform):
    teaches_elsewhere = [LEARNER, f"{ROLE}institution/person#Instructor"]
    assert platform.launch("ash", teaches_elsewhere).headers["Location"] == shared.link("s-01")
    board = requests.get(platform.launch("Grace", [TEACHER]).headers["Location"]).text
    assert "Grace (LMS)" in board
    assert "BEGIN PUBLIC KEY" in requests.get(f"{shared.address}lti/").text


def test_an_account_that_fits_nobody_or_a_taken_student_waits_for_staff(shared, platform):
    assert platform.launch("birch").headers["Location"] == shared.link("s-02")
    assert "not found on the" in platform.launch("other", email="birch@example.edu").text
    desk = Page(shared.desk, "lms")
    assert "other, birch@example.edu" in desk.text
    index = shared.room.desk.index
    desk.change(
        "match-account", user="user-other", student=index.handles[index.place_of_id("s-03")]
    )
    assert platform.launch("other").headers["Location"] == shared.link("s-03")


@pytest.mark.parametrize(
    "claims",
    [
        {"aud": "tool-2"},
        {"aud": ["tool-1", "tool-2"]},
        {"azp": "tool-2"},
        {"iss": "https://other.example"},
        {"exp": 1000},
        {"nonce": "never asked for"},
        {f"{CLAIM}deployment_id": "d2"},
        {f"{CLAIM}version": "1.1"},
        {f"{CLAIM}roles": [f"{ROLE}institution/person#Administrator"]},
        {f"{CLAIM}roles": 7},
        {f"{CLAIM}context": {"id": "another course"}, f"{CLAIM}roles": [TEACHER]},
        {f"{CLAIM}resource_link": {"id": "another assignment"}},
    ],
    ids=str,
)
def test_a_wrong_claim_is_refused(platform, claims):
    assert platform.launch("ash", **claims).status_code == 403


def test_a_bad_signature_a_replay_and_another_browser_are_refused(platform):
    for sign in (
        lambda claims: platform.signed(claims, "forger"),
        lambda claims: jwt.encode(claims, None, "none", {"kid": "k1"}),
        lambda claims: jwt.encode(claims, "k" * 32, "HS256", {"kid": "k1"}),
        lambda claims: platform.signed({it: claims[it] for it in claims if it != "exp"}),
        lambda _: "not.a.token",
    ):
        browser, asked = platform.log_in()
        token = sign(platform.claims(asked["nonce"], "ash"))
        assert platform.post(browser, asked, token).status_code == 403
    browser, asked = platform.log_in()
    token = platform.signed(platform.claims(asked["nonce"], "ash"))
    assert platform.post(*platform.log_in(), token).status_code == 403
    assert platform.post(browser, asked, token).status_code == 303
    assert "Nonce" in platform.post(browser, asked, token).text


def test_in_a_frame_it_opens_a_tab(shared, platform, browser):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{platform.address}/course")
        with context.expect_page() as tab:
            page.frame_locator("iframe").get_by_role("button").click()
        tab.value.wait_for_url(shared.link("s-01"))
        assert tab.value.get_attribute("body", "data-student") == "Ash Sample"


def test_a_released_total_goes_once_is_retried_and_never_goes_in_doubt(home, monkeypatch):
    monkeypatch.setattr(passback, "_LOOK_EVERY", 0.05)
    with in_process(home) as served, platform_for(served.address) as platform:
        desk = connect(served, platform)
        for user, own in (("ash", "s-01"), ("birch", "s-02"), ("", "s-03")):
            assert not user or platform.launch(user).status_code == 303
            served.student(own).hand_in(STEP6)
        served.student("s-02").hand_in(BROKEN)
        wait_for(lambda: not served.room.grader.waiting())
        assert "Not released 3" in desk.reload().text

        platform.refusals = 1
        desk.change("release", last=4)
        wait_for(lambda: "failed The LMS answered 503: Down for <repairs>" in desk.reload().text)
        platform.refusals = 0
        wait_for(lambda: "Sent 1" in desk.reload().text)
        assert "In doubt 1 Birch" in desk.text
        assert "Has not opened the lab from the lms 1".lower() in desk.text.lower()

        student(served.desk, "Ash", "step6").change("comment", text="The same total")
        student(served.desk, "Birch", "step6").change("score", of="step6", points="0")
        wait_for(lambda: "Sent 2" in desk.reload().text)
    with in_process(home):
        time.sleep(0.3)  # in which a restarted server would send them again
    assert platform.scores == [("user-ash", 10, 10), ("user-birch", 0, 10)]
