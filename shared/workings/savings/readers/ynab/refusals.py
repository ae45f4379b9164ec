"""Makes our own error for each way in which reading YNAB can fail."""

from workings.core import errors
from workings.core.data import load_data


def refusal(*causes: str, **details: object) -> errors.WorkingsError:
    """Return the error for the first of the causes that refusals.toml lists."""
    known = load_data("workings.savings.readers.ynab", "refusals.toml")
    entry = next(known[cause] for cause in causes if cause in known)
    kind: type[errors.WorkingsError] = getattr(errors, entry.get("error", "UpstreamFailed"))
    message, code = entry["message"].format(**details), entry.get("code")
    return kind.at(entry["field"], message, code=code) if "field" in entry else kind(message, code=code)
