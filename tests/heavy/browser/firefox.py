"""Drives Debian's Firefox over WebDriver BiDi. Playwright needs a newer Firefox than that, or its own build."""

import json
import re
import shutil
import subprocess
import time
from base64 import b64decode
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

PATIENCE_SECONDS = 30  # only a failing test waits this long
PREFERENCES = {"network.dns.disabled": True, "intl.accept_languages": "de-DE"}  # it calls no host, and is German
_NAMED = """(selector, text) => [...document.querySelectorAll(selector)].find(
  (element) => element.checkVisibility() && element.textContent.includes(text))"""


@contextmanager
def running_firefox(profile):
    program = shutil.which("firefox-esr")
    assert program, "These tests need firefox-esr on PATH."
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    with (log := profile / "log").open("w") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        while not (address := re.search(r"ws://\S+(?=\s)", log.read_text())):
            assert process.poll() is None, log.read_text()
            time.sleep(0.05)
        with connect(f"{address[0]}/session", max_size=None, proxy=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait(PATIENCE_SECONDS)


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids, self.errors, self._tab = socket, count(1), [], None
        self._send("session.new", capabilities={})
        self._send("session.subscribe", events=["log.entryAdded"])

    def open(self, url):
        """Open the address in a new tab, which starts with no work of its own."""
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def text(self, selector, containing=""):
        """Return the text of the first visible element that fits, once there is one and the page is not busy."""
        return self._until(f"{self._found(selector, containing)}?.textContent")["value"]

    def click(self, selector, containing=""):
        element = self._until(
            f"((one) => (one?.scrollIntoView({{block: 'center'}}), one))({self._found(selector, containing)})"
        )
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": element}}
        self._act("pointer", move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0})

    def enter(self, label, text):
        self.click("label", label)
        self._until("document.activeElement.select() ?? true")
        self._act("key", *({"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")))

    def choose_files(self, *paths):
        picker = self._until("document.querySelector('.dropzone input')")
        self._send("input.setFiles", context=self._tab, element=picker, files=list(map(str, paths)))

    def printed(self):
        self._until("[...document.querySelectorAll('canvas')].every((canvas) => canvas.hasAttribute('width')) || null")
        pdf = self._send("browsingContext.print", context=self._tab, page={"width": 21, "height": 29.7})
        return b64decode(pdf["data"])

    def _found(self, selector, text):
        return f"(document.querySelector('.busy') ? null : ({_NAMED})({json.dumps(selector)}, {json.dumps(text)}))"

    def _until(self, expression):
        end = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < end:
            reply = self._send(
                "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False
            )
            assert reply["type"] == "success", reply
            if reply["result"]["type"] not in ("null", "undefined"):
                return reply["result"]
            time.sleep(0.05)
        raise AssertionError(f"The page never had {expression[-120:]}. Its errors: {self.errors}")

    def _act(self, device, *actions):
        self._send(
            "input.performActions", context=self._tab, actions=[{"type": device, "id": device, "actions": actions}]
        )

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": (sent := next(self._ids)), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_SECONDS))).get("id") != sent:
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]
