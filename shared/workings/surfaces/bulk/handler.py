"""The bulk function takes SQS messages, and returns the ids of those that are to be delivered again."""

import json
import os
from time import monotonic
from typing import Any
from urllib.parse import unquote_plus

from aws_lambda_powertools.utilities.batch import BatchProcessor, EventType, process_partial_response
from aws_lambda_powertools.utilities.batch.types import PartialItemFailureResponse
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord

from workings.core import limits
from workings.surfaces.bulk.bucket import Bucket
from workings.surfaces.bulk.settle import INPUTS, Postponed, settle
from workings.surfaces.telemetry import Call

_SECONDS_TO_TRANSFER = 120

# Raising when every message fails would put the exceptions' own text in the log, and it may quote an amount.
_processor = BatchProcessor(EventType.SQS, raise_on_entire_batch_failure=False)


class ForeignMessage(Exception):
    """The message is not about this stack's bucket, so it is left to become a dead letter."""


def answer_messages(event: dict[str, Any], context: Any) -> PartialItemFailureResponse:
    # A file is started only while its whole allowance of time is left, so none is ever cut off by its neighbours.
    start_by = monotonic() + context.get_remaining_time_in_millis() / 1000 - limits.BULK_SECONDS - _SECONDS_TO_TRANSFER
    bucket = Bucket(os.environ["WORKINGS_BULK_BUCKET"])

    def answer_message(record: SQSRecord) -> None:
        call = Call(record.message_id, context.aws_request_id, route="bulk")
        try:
            for key in _input_keys(record.body, bucket):
                settle(bucket, key, call, start_by)
        except Postponed:
            call.status, call.code = 202, "postponed"
            raise
        except BaseException as error:
            call.status, call.code, call.bug = 500, "will_retry", error
            raise
        finally:
            call.record()

    return process_partial_response(event, answer_message, _processor, context)


def _input_keys(body: str, bucket: Bucket) -> list[str]:
    message = json.loads(body)
    if message.get("Event") == "s3:TestEvent":  # sent once, when the stack is made
        return []
    subjects = [record["s3"] for record in message["Records"]]
    if any(subject["bucket"]["name"] != bucket.name for subject in subjects):
        raise ForeignMessage
    keys = [unquote_plus(subject["object"]["key"]) for subject in subjects]
    return [key for key in keys if key.startswith(INPUTS) and not key.endswith("/")]  # the console's folders end so
