"""Finds the owner's YNAB token: in the environment locally, and in Secrets Manager on AWS."""

import json
import os
import re
from functools import cache
from typing import TYPE_CHECKING

from workings.savings.readers.ynab.refusals import refusal

if TYPE_CHECKING:
    from aws_lambda_powertools.utilities.parameters import SecretsProvider

CACHE_SECONDS = 300


def owners_token(*, fresh: bool = False) -> str:
    token = os.getenv("YNAB_ACCESS_TOKEN", "").strip()
    if not token and (secret_name := os.getenv("WORKINGS_YNAB_SECRET_NAME")):
        token = _from_secret(secret_name, fresh)
    if not token:
        raise refusal("no_token")
    if not re.fullmatch(r"[!-~]+", token):
        raise refusal("odd_token")
    return token


def _from_secret(secret_name: str, fresh: bool) -> str:
    from aws_lambda_powertools.utilities.parameters import GetParameterError

    try:
        secret = _secrets().get(secret_name, max_age=CACHE_SECONDS, force_fetch=fresh)
        text = (secret.decode() if isinstance(secret, bytes) else str(secret)).strip()
        # The AWS console stores a secret as one key and value unless it is told otherwise.
        (token,) = json.loads(text).values() if text.startswith("{") else (text,)
    except (GetParameterError, ValueError):
        raise refusal("no_secret") from None
    return str(token).strip()


@cache
def _secrets() -> "SecretsProvider":
    from aws_lambda_powertools.utilities.parameters import SecretsProvider
    from botocore.config import Config

    # Botocore's own patience, a minute for each try, would outlast the gateway's.
    return SecretsProvider(boto_config=Config(connect_timeout=1, read_timeout=2, retries={"total_max_attempts": 2}))
