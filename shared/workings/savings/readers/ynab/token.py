"""Finds the owner's YNAB token: in the environment locally, and in Secrets Manager on AWS."""

import json
import os
import re
from functools import cache
from typing import TYPE_CHECKING

from workings.core.errors import Forbidden, UpstreamFailed

if TYPE_CHECKING:
    from aws_lambda_powertools.utilities.parameters import SecretsProvider

CACHE_SECONDS = 300


def owners_token(*, fresh: bool = False) -> str:
    token = os.getenv("YNAB_ACCESS_TOKEN", "").strip()
    if not token and (secret_name := os.getenv("WORKINGS_YNAB_SECRET_NAME")):
        token = _from_secret(secret_name, fresh)
    if not token:
        raise Forbidden.at(
            "plan_id",
            "No YNAB token is set up here. Set YNAB_ACCESS_TOKEN locally or the YNAB secret on AWS, or send files.",
            code="ynab_not_configured",
        )
    if not re.fullmatch(r"[!-~]+", token):
        raise UpstreamFailed("The stored YNAB token has spaces or odd characters in it.", code="ynab_token_unusable")
    return token


def _from_secret(secret_name: str, fresh: bool) -> str:
    from aws_lambda_powertools.utilities.parameters import GetParameterError

    try:
        secret = _secrets().get(secret_name, max_age=CACHE_SECONDS, force_fetch=fresh)
        text = (secret.decode() if isinstance(secret, bytes) else str(secret)).strip()
        # The AWS console stores a secret as one key and value unless it is told otherwise.
        (token,) = json.loads(text).values() if text.startswith("{") else (text,)
    except (GetParameterError, ValueError):
        raise UpstreamFailed(
            "The YNAB token could not be read from Secrets Manager. The secret must exist, be readable by this "
            "function, and hold the token alone or as its only value.",
            code="ynab_token_unusable",
        ) from None
    return str(token).strip()


@cache
def _secrets() -> "SecretsProvider":
    from aws_lambda_powertools.utilities.parameters import SecretsProvider
    from botocore.config import Config

    # Botocore's own patience, a minute for each try, would outlast the gateway's.
    return SecretsProvider(boto_config=Config(connect_timeout=1, read_timeout=2, retries={"total_max_attempts": 2}))
