"""Makes the few calls that bulk needs of S3."""

from collections.abc import Mapping
from contextlib import closing
from functools import cache
from typing import IO, TYPE_CHECKING

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError

from workings.core import limits
from workings.core.errors import TooLarge

if TYPE_CHECKING:
    from mypy_boto3_s3 import S3Client
    from mypy_boto3_s3.type_defs import HeadObjectOutputTypeDef as Head


class Changed(Exception):
    """An object was written or removed by someone else since we looked."""


@cache
def client() -> "S3Client":
    config = Config(retries={"mode": "standard", "total_max_attempts": 5}, connect_timeout=5, read_timeout=20)
    return boto3.client("s3", config=config)


class Bucket:
    def __init__(self, name: str) -> None:
        self.name = name

    def head(self, key: str) -> "Head | None":
        try:
            return client().head_object(Bucket=self.name, Key=key)
        except ClientError as error:
            if _status(error) == 404:
                return None
            raise

    def download(self, key: str, head: "Head", most_bytes: int, into: IO[bytes]) -> None:
        """Fetch the content that `head` describes, or nothing. The SDK raises on a body that is cut short."""
        if head["ContentLength"] > most_bytes:
            raise TooLarge(f"The file is over the limit of {most_bytes // limits.MEGABYTE:,} MB.")
        try:
            body = client().get_object(Bucket=self.name, Key=key, IfMatch=head["ETag"])["Body"]
        except ClientError as error:
            raise (Changed() if _status(error) in (404, 412) else error) from None
        with closing(body):
            into.writelines(body.iter_chunks(limits.MEGABYTE))
        into.seek(0)

    def create(self, key: str, content: IO[bytes], content_type: str, metadata: Mapping[str, str]) -> None:
        """Write an object only if there is none, so that no newer one is lost. One PUT shows all of it or none."""
        content.seek(0)
        try:
            client().put_object(
                Bucket=self.name, Key=key, Body=content, ContentType=content_type, Metadata=metadata, IfNoneMatch="*"
            )
        except ClientError as error:
            raise (Changed() if _status(error) in (409, 412) else error) from None

    def delete(self, key: str) -> None:
        client().delete_object(Bucket=self.name, Key=key)


def _status(error: ClientError) -> int | None:
    return error.response.get("ResponseMetadata", {}).get("HTTPStatusCode")
