"""These are the figures that `invoice-ageing` gives."""

from typing import Annotated

from typing_extensions import TypedDict

from workings.core.fields import about


class Bucket(TypedDict):
    name: Annotated[str, about("Days past due")]
    total: Annotated[float, about("Open", unit="money")]


class Party(TypedDict):
    name: Annotated[str, about("Name")]
    total: Annotated[float, about("Open", unit="money")]
    overdue: Annotated[float, about("Overdue", unit="money")]
    share_percent: Annotated[float | None, about("Share", unit="percent")]
    days: Annotated[float | None, about("Part of the days", unit="days")]
    average_days_late: Annotated[float | None, about("Usually late by", "Negative if early.", "days")]


class Chased(TypedDict):
    party: Annotated[str, about("Name")]
    overdue: Annotated[float, about("Overdue", unit="money")]
    reason: Annotated[str, about("Why")]


class Week(TypedDict):
    start: Annotated[str, about("Week from")]
    total: Annotated[float, about("Expected", unit="money")]


class Month(TypedDict):
    end: Annotated[str, about("Month end")]
    total: Annotated[float, about("Open", unit="money")]
    overdue: Annotated[float, about("Overdue", unit="money")]
    days_outstanding: Annotated[float | None, about("Days outstanding", unit="days")]


class Ageing(TypedDict):
    side: Annotated[str, about("Side")]
    as_of: Annotated[str | None, about("As of")]
    total: Annotated[float, about("Open", unit="money")]
    current: Annotated[float, about("Not yet past due", unit="money")]
    overdue: Annotated[float, about("Overdue", unit="money")]
    days_outstanding: Annotated[float | None, about("Days outstanding", unit="days")]
    best_possible_days: Annotated[float | None, about("Best possible days", unit="days")]
    days_delinquent: Annotated[float | None, about("Days delinquent", unit="days")]
    collection_effectiveness_percent: Annotated[float | None, about("Collection effectiveness", unit="percent")]
    average_days_to_pay: Annotated[float | None, about("Average days to pay", unit="days")]
    expected_later: Annotated[float | None, about("Expected after 13 weeks", unit="money")]
    buckets: Annotated[list[Bucket], about("By age")]
    parties: Annotated[list[Party], about("Parties", "Largest first.")]
    chase: Annotated[list[Chased], about("To chase or pay", "In order.")]
    weeks: Annotated[list[Week], about("Expected payments")]
    months: Annotated[list[Month], about("Month ends")]
