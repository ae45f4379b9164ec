import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.issuer import AUDIENCE, issuing
from tests.support.server import running_server
from tests.support.ynab import INFLOW, TOKEN, Plan, standing_in

# No test may reach AWS, YNAB or the instance metadata service, whatever the developer's shell holds.
for name in [name for name in os.environ if name.startswith(("AWS_", "WORKINGS_", "YNAB_", "POWERTOOLS_"))]:
    del os.environ[name]
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    NO_PROXY="127.0.0.1,localhost",
)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_make_parametrize_id(val, argname):
    """Keep bytes out of a test's name. An archive holds the time, so two workers could collect different names."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def server():
    """`workings serve` on a free loopback port, open to all."""
    with running_server() as running:
        yield running


@pytest.fixture
def ynab(monkeypatch):
    """A stand-in YNAB that this process is set up to read. In January 2026, 1,000 came in and 600 went out."""
    plan = Plan().add("2026-01-01", "Checking", 1_000_000, INFLOW).add("2026-01-15", "Card", -600_000, "Food")
    with standing_in(plan) as stand_in:
        monkeypatch.setenv("YNAB_API_URL", stand_in.url)
        monkeypatch.setenv("YNAB_ACCESS_TOKEN", TOKEN)
        yield stand_in


@pytest.fixture
def issuer(monkeypatch):
    """An identity provider whose tokens this process takes. The subject "owner" may read YNAB."""
    with issuing() as provider:
        monkeypatch.setenv("WORKINGS_OAUTH_ISSUER", provider.url)
        monkeypatch.setenv("WORKINGS_OAUTH_AUDIENCE", AUDIENCE)
        monkeypatch.setenv("WORKINGS_YNAB_SUBJECTS", "partner, owner,")
        yield provider
