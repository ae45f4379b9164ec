"""Starts `workings serve` as a user would, and talks to it."""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import urllib3

WORKINGS = str(Path(sys.executable).with_name("workings"))


@dataclass
class Server:
    url: str
    process: subprocess.Popen
    log: Path

    def request(self, method, path, **options):
        return urllib3.request(method, self.url + path, retries=False, timeout=40, **options)

    def post(self, path, body, headers=None):
        return self.request("POST", path, json=body, headers=headers)


@contextmanager
def running_server(command=(WORKINGS,), port=0, **environment):
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder, "log")).open("w") as output:
        process = subprocess.Popen(
            [*command, "serve", "--port", str(port)],
            env=os.environ | environment,
            stdout=output,
            stderr=output,
            cwd=folder,
        )
        try:
            while not (url := re.search(r"http://\S+(?= )", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.02)
            yield Server(url[0], process, log)
        finally:
            process.send_signal(signal.SIGINT)
            process.wait(30)
