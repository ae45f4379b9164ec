"""Brings what is under `out/` into line with an input as it now is, whichever upload the message was about.

S3's messages come twice, late and out of order, and two workers may hold the same key. So each answer is stamped with
its input's version, and a worker is done only when it has looked again after its last change and found that stamp.
"""

import tempfile
from contextlib import suppress
from time import monotonic
from typing import IO, TYPE_CHECKING

from workings import catalog
from workings.core import problems
from workings.core.errors import InvalidInput, NotFound, WorkingsError
from workings.surfaces.bulk import job
from workings.surfaces.bulk.bucket import Bucket, Changed
from workings.surfaces.telemetry import Call

if TYPE_CHECKING:
    from mypy_boto3_s3.type_defs import HeadObjectOutputTypeDef as Head

INPUTS = "in/"
_ANSWERS = "out/"
_STAMP = "input-version"
_OPTION_PREFIX = "workings-"
_GONE = "none"
_LOOKS = 8


class Postponed(Exception):
    """Nothing is wrong with the input, but it must wait for its next delivery."""


def settle(bucket: Bucket, key: str, call: Call, start_by: float) -> None:
    stem = _ANSWERS + key.removeprefix(INPUTS)
    for _ in range(_LOOKS):
        # The answers are read before the input, so that none of them can be for a later version than the one seen.
        heads = {stem + kind.suffix: bucket.head(stem + kind.suffix) for kind in job.KINDS}
        stamps = {answer: head["Metadata"].get(_STAMP) for answer, head in heads.items() if head}
        source = bucket.head(key)
        stale = [answer for answer, stamp in stamps.items() if source and stamp != _version(source)]
        if stamps and not stale:
            return
        for answer in stale:  # first, so that a failure from here on leaves nothing rather than an old answer
            bucket.delete(answer)
        if len(stale) == len(stamps):
            if monotonic() > start_by:
                break
            with suppress(Changed):
                _answer(bucket, key, source, stem, call)
    raise Postponed


def _version(source: "Head | None") -> str:
    return source["VersionId"] if source else _GONE


def _answer(bucket: Bucket, key: str, source: "Head | None", stem: str, call: Call) -> None:
    with tempfile.TemporaryFile() as out:
        try:
            answer = _result(bucket, key, source, call, out)
            call.status, call.code = 200, None
        except WorkingsError as error:
            answer = job.write_problem(error, out)
            call.status, call.code = problems.problem(error)["status"], error.code
        if _version(bucket.head(key)) != _version(source):
            raise Changed
        metadata = {_STAMP: _version(source)} | {name: str(count) for name, count in answer.tally.items()}
        bucket.create(stem + answer.kind.suffix, out, answer.kind.content_type, metadata)


def _result(bucket: Bucket, key: str, source: "Head | None", call: Call, out: IO[bytes]) -> job.Answer:
    folder, _, path = key.removeprefix(INPUTS).partition("/")
    if not path:
        raise NotFound(f"Put each file under {INPUTS}{{calculator}}/, such as {INPUTS}automation-budget/.")
    calculator = catalog.find(folder)
    call.calculator = calculator.name
    if source is None:
        raise NotFound("The file was removed before it could be read.", code="input_removed")
    options = _options(source)
    with tempfile.TemporaryFile() as content:
        bucket.download(key, source, job.most_bytes(calculator), content)
        return job.write_result(calculator, path.rpartition("/")[2], content, options, out)


def _options(source: "Head") -> dict[str, str]:
    """Return the inputs that an object's metadata sets: `workings-months-count` sets `months_count`."""
    options = {
        name.lower().removeprefix(_OPTION_PREFIX).replace("-", "_"): value
        for name, value in source["Metadata"].items()
        if name.lower().startswith(_OPTION_PREFIX)
    }
    # S3 gives other characters back MIME-encoded, in a guessed charset, or withholds the entry.
    if source.get("MissingMeta") or any(value.startswith("=?") for value in options.values()):
        raise InvalidInput.at("", 'Metadata must be printable ASCII. Write accents as JSON does: ["Caf\\u00e9"].')
    return options
