"""The tool's key, and its line to the platform."""

from typing import Any

import requests
from jwcrypto.jwk import JWK
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.contrib.flask import FlaskServiceConnector
from pylti1p3.exception import LtiException, LtiServiceException
from pylti1p3.grade import Grade
from pylti1p3.tool_config import ToolConfDict

from autograder.server.classroom import Classroom
from autograder.server.lti.passback import NotTaken, Passback, Score
from autograder.server.lti.registration import Platform, Registration

SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
_TIMEOUT = 15  # seconds


class TimedSession(requests.Session):
    """The library would wait for ever."""

    def request(self, *args: Any, **options: Any) -> requests.Response:
        return super().request(*args, **{"timeout": _TIMEOUT, **options})


class Connection:
    def __init__(self, room: Classroom) -> None:
        self.room, store = room, room.host.store
        self.registration = Registration(store, room.name)
        if store.setting("lti_key") is None:
            key = JWK.generate(kty="RSA", size=2048).export_to_pem(private_key=True, password=None)
            store.put_setting("lti_key", key.decode())
        self._private_key: str = store.setting("lti_key")
        self.public_key: str = JWK.from_pem(self._private_key.encode()).export_to_pem().decode()
        self.passback = Passback(room, self.registration, self._send)

    def configuration(self, platform: Platform) -> ToolConfDict:
        settings: Any = {
            "client_id": platform.client_id,
            "deployment_ids": [platform.deployment_id],
            "auth_login_url": platform.auth_url,
            "auth_token_url": platform.token_url,
            "auth_audience": platform.audience,
            "key_set_url": platform.keys_url,
        }
        configuration = ToolConfDict({platform.issuer: settings})
        configuration.set_private_key(platform.issuer, self._private_key)
        configuration.set_public_key(platform.issuer, self.public_key)
        return configuration

    def _send(self, platform: Platform, line_item: str, score: Score) -> None:
        grade = Grade().set_user_id(score.user).set_timestamp(score.time)
        grade.set_score_given(score.total).set_score_maximum(score.most)
        if score.comment:
            grade.set_comment(score.comment)
        grade.set_activity_progress("Completed").set_grading_progress("FullyGraded")
        registration = self.configuration(platform).find_registration_by_issuer(platform.issuer)
        column: Any = {"scope": [SCORE_SCOPE], "lineitem": line_item}
        try:
            with TimedSession() as session:
                connector = FlaskServiceConnector(registration, session)
                AssignmentsGradesService(connector, column).put_grade(grade)
        except LtiServiceException as error:
            FlaskServiceConnector.access_tokens.clear()  # ours may have been revoked
            answer = error.response
            raise NotTaken(f"The LMS answered {answer.status_code}: {answer.text[:200]}") from None
        except (requests.RequestException, LtiException, LookupError) as error:
            raise NotTaken(f"The LMS did not answer ({type(error).__name__}).", True) from None
