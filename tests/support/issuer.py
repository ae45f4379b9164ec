"""An identity provider on loopback: metadata, keys, registration, and the authorization code flow with PKCE."""

import hashlib
import json
import threading
import time
import uuid
from base64 import urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa

AUDIENCE = "https://workings.example/mcp"
KEYS = {
    "first": ("RS256", rsa.generate_private_key(65537, 2048)),
    "second": ("ES256", ec.generate_private_key(ec.SECP256R1())),
}


class Issuer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin, tenant = f"http://127.0.0.1:{self.server_port}", uuid.uuid4().hex  # ports are used again
        self.url = f"{self.origin}/{tenant}"
        self.metadata_path = f"/.well-known/oauth-authorization-server/{tenant}"
        self.metadata = {
            "issuer": self.url,
            **{f"{name}_endpoint": f"{self.origin}/{name}" for name in ("authorization", "token", "registration")},
            "jwks_uri": f"{self.origin}/keys",
            "response_types_supported": ["code"],
            "code_challenge_methods_supported": ["S256"],
            "token_endpoint_auth_methods_supported": ["none"],
        }
        self.published, self.signed_in, self.failure = ["first"], "owner", None
        self.requests, self.grant = [], {}

    def token(self, subject="guest", key="first", kid=None, **changes):
        claims = {"iss": self.url, "aud": AUDIENCE, "sub": subject, "exp": int(time.time()) + 600} | changes
        algorithm, private = KEYS[key]
        given = {name: value for name, value in claims.items() if value is not None}
        return jwt.encode(given, private, algorithm, {"kid": kid or key})

    def public_key(self, kid):
        algorithm, private = KEYS[kid]
        return jwt.get_algorithm_by_name(algorithm).to_jwk(private.public_key(), as_dict=True) | {"kid": kid}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        issuer, url = self.server, urlsplit(self.path)
        issuer.requests.append(f"{self.path} {self.headers}")
        if issuer.failure:
            self.send(*issuer.failure)
        elif url.path == issuer.metadata_path:
            self.send(200, issuer.metadata)
        elif url.path == "/keys":
            self.send(200, {"keys": list(map(issuer.public_key, issuer.published))})
        elif url.path == "/authorization":
            issuer.grant = dict(parse_qsl(url.query))
            back = urlencode({"code": "a-code", "state": issuer.grant["state"]})
            self.send(302, {}, Location=f"{issuer.grant['redirect_uri']}?{back}")
        else:
            self.send(404, {})

    def do_POST(self):
        issuer, body = self.server, self.rfile.read(int(self.headers["Content-Length"])).decode()
        if self.path == "/registration":
            return self.send(201, json.loads(body) | {"client_id": "a-client"})
        form = dict(parse_qsl(body))
        proof = urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=").decode()
        if proof != issuer.grant["code_challenge"]:
            return self.send(400, {"error": "invalid_grant"})
        token = issuer.token(issuer.signed_in, aud=form["resource"])
        return self.send(200, {"access_token": token, "token_type": "Bearer", "expires_in": 600})

    def send(self, status, document, **headers):
        body = document if isinstance(document, bytes) else json.dumps(document).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Type": "application/json", "Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def issuing():
    with Issuer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
