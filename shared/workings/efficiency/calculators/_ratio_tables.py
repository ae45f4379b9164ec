"""The report's and the comparison's figures are laid out as tables, for a terminal or a workbook."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from workings.core.result import Cell, Chart, Table
from workings.efficiency.arithmetic.period_ratios import source_in_words
from workings.efficiency.items import ITEMS, OPENING, title_of
from workings.efficiency.ratios import CASH_CYCLE, CYCLE_PARTS, DUPONT, RATIOS, Ratio
from workings.efficiency.results import Comparison, Report, Reported, explained_at, known

_CYCLE_HEADINGS = {name: short.upper() for short, name in CYCLE_PARTS.items()} | {CASH_CYCLE: "Cash cycle"}
_MOST_CHARTED = 25  # companies; more columns than that cannot be told apart


def report_tables(report: Report) -> list[Table]:
    periods = report["periods"]
    labels = [period["label"] for period in periods]
    explained = periods[explained_at(report)]
    rows: dict[str, list[Cell]] = {"days": ["Days in period", *(period["days"] for period in periods)]}
    rows |= {name: [ratio.title, *(period["ratios"][name] for period in periods)] for name, ratio in RATIOS.items()}
    if is_short := report["frequency"] in ("monthly", "quarterly"):
        rows["countback_dso"] = ["Countback DSO", *(period["countback_dso"] for period in periods)]
    found = [Table("Ratios", ["ratio", *labels], [*rows.values()], row_keys=[*rows]), _latest(explained, is_short)]
    found += [_cycle(periods, "label", "Period"), _by_period("Change", periods, "change", RATIOS)]
    if report["frequency"] != "annual":
        found.append(_by_period("Change on the year", periods, "change_on_year", RATIOS))
    if with_dupont := [period for period in periods if isinstance(period["dupont"], dict)]:
        found.append(_by_period("DuPont", with_dupont, "dupont", DUPONT))
    header, *figures = zip(*_figures([each for each in periods if each["figures"]], "label", "Item"), strict=True)
    return [*found, Table("Figures used", header, figures), _sources(explained)]


def comparison_tables(comparison: Comparison) -> list[Table]:
    companies, median = comparison["companies"], comparison["median"]
    ratios: list[list[Cell]] = [[each["name"], each["period"], *each["ratios"].values()] for each in companies]
    ranks: list[list[Cell]] = [[each["name"], *each["rank"].values()] for each in companies]
    medians: list[list[Cell]] = [[RATIOS[name].title, median[name], RATIOS[name].unit] for name in known(median)]
    titles = [ratio.title for ratio in RATIOS.values()]
    header, *figures = _figures(companies, "name", "Company")
    return [
        Table("Companies", ["Company", "Period", *titles], [*ratios, ["Median", None, *median.values()]]),
        *_gaps(comparison),
        _cycle(companies, "name", "Company", _MOST_CHARTED)._replace(is_headline=True),
        Table("Medians", ["Ratio", "Median", "Unit"], medians, is_headline=True),
        Table("Ranks", ["Company", *titles], ranks),
        Table("Figures used", header, figures),
    ]


def _gaps(comparison: Comparison) -> list[Table]:
    gaps: Mapping[str, Any] = comparison.get("gaps", {})
    rows = [[_CYCLE_HEADINGS[name], *gap.values()] for name, gap in gaps.items() if "days" in known(gap)]
    header = ["Ratio", "Median of the others", "Gap, days", "Cash in the gap"]
    return [Table(f"Gaps of {comparison['subject']}", header, rows, "gaps", is_headline=True)] if rows else []


def _by_period(title: str, periods: Sequence[Any], key: str, ratios: Mapping[str, Ratio]) -> Table:
    rows = [[ratio.title, *(period[key][name] for period in periods)] for name, ratio in ratios.items()]
    return Table(title, ["Ratio", *(period["label"] for period in periods)], rows, key)


def _latest(period: Reported, is_short: bool) -> Table:
    ratios = period["ratios"]
    change, heading = (period["change_on_year"], "On the year") if is_short else (period["change"], "Change")
    columns = {"Value": ratios} | ({heading: change} if known(change) else {})
    rows = [
        [RATIOS[name].title, *(each[name] for each in columns.values()), RATIOS[name].unit] for name in known(ratios)
    ]
    return Table(f"Ratios for {period['label']}", ["Ratio", *columns, "Unit"], rows, "latest", is_headline=True)


def _cycle(entries: Sequence[Any], key: str, heading: str, at_most: int | None = None) -> Table:
    """Return the cycle of the periods or companies that have any of it, since a chart would draw the others as 0."""
    filled = [each for each in entries if not _CYCLE_HEADINGS.keys().isdisjoint(known(each["ratios"]))][:at_most]
    names = [name for name in _CYCLE_HEADINGS if any(name in known(each["ratios"]) for each in filled)]
    rows = [[each[key], *(each["ratios"][name] for name in names)] for each in filled]
    kind: Literal["line", "column"] = "line" if heading == "Period" and len(rows) > 2 else "column"
    chart = Chart("The cash cycle, in days", kind, range(1, len(names) + 1))
    return Table("Cash cycle", [heading, *(_CYCLE_HEADINGS[name] for name in names)], rows, chart=chart)


def _figures(entries: Sequence[Any], key: str, heading: str) -> list[list[Any]]:
    """Return a header and a row for each period or company, with every figure that any of them has."""
    titles = {
        (part, item): title_of(item, form) for part, form in (("figures", "{}"), ("opening", OPENING)) for item in ITEMS
    }
    used = [(part, item) for part, item in titles if any(item in each.get(part, ()) for each in entries)]
    rows = [[each[key], *(each.get(part, {}).get(item, {}).get("value") for part, item in used)] for each in entries]
    return [[heading, *(titles[column] for column in used)], *rows]


def _sources(period: Reported) -> Table:
    figures = {title_of(item): figure for item, figure in period["figures"].items()}
    figures |= {title_of(item, OPENING): figure for item, figure in period.get("opening", {}).items()}
    figures |= period.get("within", {})
    rows: list[list[Cell]] = [[name, each["value"], source_in_words(each["source"])] for name, each in figures.items()]
    return Table(f"Sources for {period['label']}", ["Item", "Value", "Source"], rows, "sources")
