from fnmatch import fnmatchcase

import pytest
from botocore.exceptions import ClientError
from moto import mock_aws

from tests.support.bulk import Bulk
from workings.surfaces.bulk import bucket
from workings_functions.bulk import handler


class InProcess(Bulk):
    """The function's S3 client is held to its role, and a test can step in at any of its calls."""

    def __init__(self):
        super().__init__(BulkBatchSize=5)
        self.function_s3 = bucket.client()
        self.function_s3.meta.events.register("before-parameter-build.s3", self._authorize)

    def _authorize(self, model, params, **_):
        needed = f"s3:{model.name.replace('Head', 'Get')}", f"arn:aws:s3:::{params['Bucket']}/{params['Key']}"
        if not any(all(map(fnmatchcase, needed, grant)) for grant in self.stack.permissions("BulkFunction")):
            raise ClientError({"Error": {"Code": "AccessDenied"}}, model.name)

    def invoke(self, event):
        return handler(event, self.context())

    def run(self):
        return self.drain(self.invoke)

    def on(self, event, action, times=1):
        """`event` is botocore's, such as `before-send.s3.PutObject`. `action` gets its arguments."""
        turns = iter(range(times))
        self.function_s3.meta.events.register(
            event, lambda **arguments: action(**arguments) if next(turns, None) is not None else None
        )


@pytest.fixture
def bulk(monkeypatch):
    with mock_aws(config={"core": {"reset_boto3_session": False}}):  # a new session is slow to start
        bucket.client.cache_clear()
        bulk = InProcess()
        for name, value in bulk.environment.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr("botocore.retries.standard.ExponentialBackoff.delay_amount", lambda *_: 0)
        assert bulk.run() == 0  # S3's test message
        yield bulk
    bucket.client.cache_clear()
