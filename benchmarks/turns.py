"""Answers each event on standard input so many times, and prints the CPU time of one call to standard error."""

import json
import sys
from importlib import import_module
from time import process_time
from types import SimpleNamespace

import workings

context = SimpleNamespace(function_name="f", memory_limit_in_mb=1024, invoked_function_arn="arn", aws_request_id="id")
print(workings.__file__, file=sys.stderr, flush=True)
for line in sys.stdin:
    event, calls = json.loads(line)
    handler = import_module(f"workings_functions.{event['rawPath'].split('/')[2]}").handler
    started = process_time()
    for _ in range(calls):
        reply = handler(event, context)
    elapsed = process_time() - started
    assert reply["statusCode"] == 200, reply["body"][:200]
    print(elapsed / calls * 1000, file=sys.stderr, flush=True)
