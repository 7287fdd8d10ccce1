"""An LMS on loopback, written from LTI 1.3, its security framework, and its grade service."""

import json
import re
import secrets
import threading
import time
from contextlib import contextmanager
from functools import cache
from urllib.parse import parse_qsl, urlsplit

import jwt
import requests
from cryptography.hazmat.primitives.asymmetric import rsa
from flask import Flask, abort, jsonify, request
from markupsafe import escape
from werkzeug.serving import make_server

CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/"
SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
LEARNER, TEACHER = f"{ROLE}membership#Learner", f"{ROLE}membership#Instructor"


@cache
def key(name):
    return rsa.generate_private_key(65537, 2048)


class Platform:
    def __init__(self, tool):
        self.tool, self.scores, self.refusals, self._tokens = tool, [], 0, set()
        self.app = Flask(__name__)
        self.app.get("/keys")(self._keys)
        self.app.get("/auth")(self._auth)
        self.app.get("/course")(self._course)
        self.app.post("/token")(self._token)
        self.app.post("/items/7/scores")(self._score)

    def details(self):
        places = {f"{it}_url": f"{self.address}/{it}" for it in ("auth", "token", "keys")}
        return {"issuer": self.address, "client_id": "tool-1", "deployment_id": "d1", **places}

    def claims(self, nonce, user, roles=(LEARNER,), **more):
        now, column = int(time.time()), f"{self.address}/items/7?type=1"
        return {
            **{"iss": self.address, "aud": "tool-1", "iat": now, "exp": now + 60, "nonce": nonce},
            **{"sub": f"user-{user}", "name": user, "email": f"{user}@example.edu"},
            f"{CLAIM}message_type": "LtiResourceLinkRequest",
            f"{CLAIM}version": "1.3.0",
            f"{CLAIM}deployment_id": "d1",
            f"{CLAIM}target_link_uri": f"{self.tool}lti/launch",
            f"{CLAIM}roles": [*roles],
            f"{CLAIM}context": {"id": "c1", "title": "Sample course"},
            f"{CLAIM}resource_link": {"id": "r1", "title": "Lab 6"},
            "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": {
                "scope": [SCOPE],
                "lineitem": column,
            },
        } | more

    def signed(self, claims, signer="platform"):
        return jwt.encode(claims, key(signer), "RS256", {"kid": "k1"})

    def log_in(self):
        """A browser, and the tool's request for authentication."""
        browser = requests.Session()
        fields = {"iss": self.address, "login_hint": "7", "target_link_uri": self.tool}
        answer = browser.post(f"{self.tool}lti/login", fields, allow_redirects=False)
        asked = dict(parse_qsl(urlsplit(answer.headers["Location"]).query))
        assert answer.headers["Location"].startswith(f"{self.address}/auth?")
        assert (asked["scope"], asked["response_type"]) == ("openid", "id_token")
        assert (asked["response_mode"], asked["prompt"]) == ("form_post", "none")
        assert (asked["client_id"], asked["redirect_uri"]) == ("tool-1", f"{self.tool}lti/launch")
        return browser, asked

    def post(self, browser, asked, token):
        fields = {"state": asked["state"], "id_token": token}
        return browser.post(asked["redirect_uri"], fields, allow_redirects=False)

    def launch(self, user, roles=(LEARNER,), **more):
        browser, asked = self.log_in()
        return self.post(
            browser, asked, self.signed(self.claims(asked["nonce"], user, roles) | more)
        )

    def _keys(self):
        public = json.loads(jwt.algorithms.RSAAlgorithm.to_jwk(key("platform").public_key()))
        return jsonify(keys=[public | {"kid": "k1", "alg": "RS256", "use": "sig"}])

    def _course(self):
        login = f"{self.tool}lti/login?iss={self.address}&login_hint=ash"
        return f'<iframe width="600" height="400" src="{escape(login)}"></iframe>'

    def _auth(self):
        asked = request.args
        token = self.signed(self.claims(asked["nonce"], asked["login_hint"]))
        return (
            f'<form method="post" action="{escape(asked["redirect_uri"])}">'
            f'<input name="state" value="{escape(asked["state"])}">'
            f'<input name="id_token" value="{token}"></form>'
            "<script>document.forms[0].submit()</script>"
        )

    def _token(self):
        assertion = request.form["client_assertion"]
        keys = jwt.PyJWKSet.from_dict(requests.get(f"{self.tool}lti/keys").json())
        signer = keys[jwt.get_unverified_header(assertion)["kid"]]
        jwt.decode(assertion, signer, ["RS256"], audience=request.url, issuer="tool-1")
        assert (request.form["grant_type"], request.form["scope"]) == ("client_credentials", SCOPE)
        self._tokens.add(token := secrets.token_hex())
        return jsonify(access_token=token, token_type="bearer", expires_in=3600, scope=SCOPE)

    def _score(self):
        if request.headers["Authorization"].removeprefix("Bearer ") not in self._tokens:
            abort(401)
        if self.refusals:
            return "Down for <repairs>", 503
        score = request.get_json()
        assert request.content_type == "application/vnd.ims.lis.v1.score+json"
        assert request.args["type"] == "1"
        assert (score["activityProgress"], score["gradingProgress"]) == ("Completed", "FullyGraded")
        assert re.search(r"\.\d{3}\+00:00$", score["timestamp"])
        self.scores.append((score["userId"], score["scoreGiven"], score["scoreMaximum"]))
        return "", 204


@contextmanager
def platform_for(tool):
    platform = Platform(tool)
    server = make_server("127.0.0.1", 0, platform.app, threaded=True)
    platform.address = f"http://127.0.0.1:{server.port}"
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield platform
    finally:
        server.shutdown()
        server.server_close()
