"""Repeated, late and overlapping deliveries, and faults in S3."""

import csv
import json
import random
from itertools import count
from urllib.parse import unquote_plus

import pytest
from botocore.awsrequest import AWSResponse
from botocore.exceptions import ClientError, ConnectionClosedError

from tests.support.bulk import BUCKET
from tests.support.calls import ROOT
from workings.surfaces.bulk import handler, job, settle
from workings.surfaces.telemetry import logger

KEY = "in/operating-cycle/a"
RESULT, PROBLEM = "out/operating-cycle/a.result.csv", "out/operating-cycle/a.problem.json"
BAD = "no header"
DONE = {"batchItemFailures": []}
ALWAYS = 10_000


def giving(days):
    return f"dso,dio\n{days},0\n"


def found(bulk):
    """Each answer's figure, or its problem's status."""
    return {
        key: json.loads(text)["status"] if key.endswith(".json") else float(last_line(text)["operating_cycle"])
        for key, text in bulk.answers().items()
    }


def last_line(text):
    return list(csv.DictReader(text.splitlines()))[-1]


def drop_connection(**_):
    raise ConnectionClosedError(endpoint_url="S3")


def slow_down(**_):
    """What the SDK is left with when its own retries are spent."""
    return AWSResponse("", 503, {}, None), {"Error": {"Code": "SlowDown"}, "ResponseMetadata": {"HTTPStatusCode": 503}}


def test_a_repeated_delivery_writes_nothing(bulk):
    bulk.put(KEY, giving(1))
    event = bulk.receive()
    assert bulk.invoke(event) == bulk.invoke(event) == DONE
    assert len(bulk.s3.list_object_versions(Bucket=BUCKET, Prefix="out/")["Versions"]) == 1


@pytest.mark.parametrize(
    ("first", "second", "left"),
    [(giving(1), giving(2), {RESULT: 2}), (giving(1), BAD, {PROBLEM: 422}), (BAD, giving(2), {RESULT: 2})],
    ids=["result, result", "result, problem", "problem, result"],
)
class TestOnlyTheLatestUploadsAnswerIsLeft:
    def test_when_the_first_message_comes_again_late(self, bulk, first, second, left):
        bulk.put(KEY, first)
        bulk.invoke(late := bulk.receive())
        bulk.put(KEY, second)
        assert (bulk.run(), found(bulk)) == (0, left)
        assert (bulk.invoke(late), found(bulk)) == (DONE, left)

    @pytest.mark.parametrize(
        "moment", ["before-call.s3.GetObject", "after-call.s3.GetObject", "before-call.s3.PutObject"]
    )
    def test_when_another_worker_overtakes_this_one(self, bulk, first, second, left, moment):
        def overtake(**_):
            bulk.put(KEY, second)
            assert bulk.run() == 0

        bulk.put(KEY, first)
        bulk.on(moment, overtake)
        assert (bulk.run(), found(bulk)) == (0, left)

    def test_when_a_slow_worker_deletes_the_new_answer_for_the_old(self, bulk, first, second, left):
        bulk.put(KEY, first)
        bulk.invoke(event := bulk.receive())
        bulk.put(KEY, second)
        bulk.on("before-call.s3.DeleteObject", lambda **_: bulk.invoke(event) and None)
        assert (bulk.run(), found(bulk)) == (0, left)


def test_the_same_content_with_new_options_is_answered_anew(bulk):
    for mark, days in ((".", 1500), (",", 1.5)):
        bulk.put(KEY, "dso;dio\n1,500;0\n", {"workings-decimal-mark": mark})
        assert (bulk.run(), found(bulk)) == (0, {RESULT: days})


def test_an_input_that_is_removed_keeps_its_answer_or_else_gets_a_problem(bulk):
    bulk.put(KEY, giving(1))
    bulk.invoke(event := bulk.receive())
    bulk.put("in/operating-cycle/b", giving(2))
    for key in (KEY, "in/operating-cycle/b"):
        bulk.s3.delete_object(Bucket=BUCKET, Key=key)
    assert (bulk.invoke(event), bulk.run()) == (DONE, 0)
    assert found(bulk) == {RESULT: 1, "out/operating-cycle/b.problem.json": 404}


@pytest.mark.parametrize("operation", ["HeadObject", "GetObject", "DeleteObject", "PutObject"])
@pytest.mark.parametrize(
    ("moment", "fault", "redeliveries"),
    [("before-send", drop_connection, 0), ("before-call", slow_down, 2), ("after-call", drop_connection, 1)],
    ids=["the SDK tries again", "the queue tries again", "the reply is lost"],
)
def test_a_passing_fault_is_retried(bulk, operation, moment, fault, redeliveries):
    bulk.put(KEY, giving(1))
    bulk.run()
    bulk.put(KEY, giving(2))
    bulk.on(f"{moment}.s3.{operation}", fault, times=redeliveries or 3)
    assert (bulk.run(), found(bulk), bulk.dead_letters()) == (redeliveries, {RESULT: 2}, [])


def test_a_download_that_is_cut_short_is_not_taken_for_the_file(bulk):
    bulk.put(KEY, giving(1) + "2,0\n")
    bulk.on("after-call.s3.GetObject", lambda parsed, **_: parsed["Body"]._raw_stream.truncate(len(giving(1))))
    assert (bulk.run(), found(bulk)) == (1, {RESULT: 2})


def test_a_lasting_fault_ends_as_a_dead_letter_and_leaves_no_old_answer(bulk):
    bulk.put(KEY, giving(1))
    bulk.run()
    bulk.put(KEY, giving(2))
    bulk.on("before-call.s3.PutObject", slow_down, ALWAYS)
    assert (bulk.run(), found(bulk)) == (bulk.stack["BulkQueue"]["RedrivePolicy"]["maxReceiveCount"], {})
    assert dead_keys(bulk) == {KEY}


def dead_keys(bulk):
    return {unquote_plus(json.loads(body)["Records"][0]["s3"]["object"]["key"]) for body in bulk.dead_letters()}


def test_a_bug_fails_only_its_own_message_and_its_text_is_not_logged(bulk, monkeypatch, caplog, capsys):
    def write_result(calculator, name, source, options, out, real=job.write_result):
        if name == "private-name":
            out.write(b"half a result")
            raise ValueError(source.read())
        return real(calculator, name, source, options, out)

    monkeypatch.setattr(job, "write_result", write_result)
    bulk.put("in/operating-cycle/private-name", giving("private-amount"))
    bulk.put(KEY, giving(1))
    event = bulk.receive()
    assert bulk.invoke(event) == {"batchItemFailures": [{"itemIdentifier": event["Records"][0]["messageId"]}]}
    assert found(bulk) == {RESULT: 1}
    logged = "".join(map(logger.registered_formatter.format, caplog.records)) + "".join(capsys.readouterr())
    assert ("ValueError" in logged, "private-" in logged) == (True, False)


def test_a_file_without_time_enough_waits_for_its_next_delivery(bulk, monkeypatch):
    clock = count(step=100).__next__  # so that one file of a batch is started, and no more
    for module in (handler, settle):
        monkeypatch.setattr(module, "monotonic", clock)
    for days in (1, 2, 3):
        bulk.put(f"{KEY}{days}", giving(days))
    assert (bulk.run(), list(found(bulk).values())) == (2 + 1, [1, 2, 3])


def test_a_message_about_anything_else_becomes_a_dead_letter(bulk):
    foreign = json.dumps({"Records": [{"s3": {"bucket": {"name": "another"}, "object": {"key": KEY}}}]})
    for body in (foreign, "not JSON", "{}"):
        bulk.sqs.send_message(QueueUrl=bulk.queue, MessageBody=body)
    bulk.run()
    assert (sorted(bulk.dead_letters()), bulk.answers()) == (sorted([foreign, "not JSON", "{}"]), {})


def test_the_function_cannot_trigger_itself(bulk):
    bulk.put(KEY, giving(1))
    event = bulk.receive()
    assert (bulk.invoke(event), bulk.receive()) == (DONE, {"Records": []})
    event["Records"][0]["body"] = event["Records"][0]["body"].replace("in%2F", "out%2F")
    assert (bulk.invoke(event), found(bulk)) == (DONE, {RESULT: 1})
    with pytest.raises(ClientError, match="AccessDenied"):
        bulk.function_s3.put_object(Bucket=BUCKET, Key=KEY)


def test_the_event_fixture_is_answered(bulk):
    bulk.put("in/operating-cycle/Q3 Société.csv", giving(1))
    assert bulk.invoke(json.loads((ROOT / "events/bulk/file-put.json").read_text())) == DONE
    assert found(bulk) == {"out/operating-cycle/Q3 Société.csv.result.csv": 1}


def test_under_random_faults_every_input_ends_as_a_result_a_problem_or_a_dead_letter(bulk):
    chance, right = random.Random(1), {}
    bulk.on("before-call.s3", lambda **_: slow_down() if chance.random() < 0.06 else None, ALWAYS)
    bulk.on("after-call.s3", lambda **_: drop_connection() if chance.random() < 0.06 else None, ALWAYS)
    for days in range(40):
        name, is_good = f"operating-cycle/é {chance.randrange(25):02}", chance.random() < 0.7
        bulk.put(f"in/{name}", giving(days) if is_good else BAD)
        right[name] = {f"out/{name}.result.csv": days} if is_good else {f"out/{name}.problem.json": 422}
        if chance.random() < 0.2:
            bulk.run()
    bulk.run()
    answers, dead = found(bulk), dead_keys(bulk)
    for name, answer in right.items():
        left = {key: value for key, value in answers.items() if name in key}
        assert left == answer or f"in/{name}" in dead
    assert 0 < len(dead) < len(right) / 2  # the faults were enough to bite, and few enough to leave much to check
