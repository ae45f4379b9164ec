"""Names JSON that is not companyfacts, so that its refusal can say what to send instead."""

from typing import Any

from workings.core.errors import InvalidInput
from workings.core.wording import listed, quoted
from workings.files.archives import File

_AS_TABLE = "Save its statements as CSV, with a row or a column for each period, or type their figures in."
_COMPANYFACTS = "Send the filer's companyfacts instead: data.sec.gov/api/xbrl/companyfacts/CIK##########.json."
# Each is known by some keys at its top, or at the top of its first entry.
_KINDS = (
    ({"cik", "filings"}, "the SEC's list of a filer's submissions", _COMPANYFACTS),
    ({"cik", "tag", "units"}, "one concept from the SEC's companyconcept", _COMPANYFACTS),
    ({"ccp", "data"}, "one of the SEC's frames", _COMPANYFACTS),
    ({"annualReports"}, "Alpha Vantage's", _AS_TABLE),
    ({"quarterlyReports"}, "Alpha Vantage's", _AS_TABLE),
    ({"symbol", "reportedCurrency"}, "Financial Modeling Prep's", _AS_TABLE),
    ({"symbol", "financials"}, "a data vendor's, such as Financial Modeling Prep or Finnhub", _AS_TABLE),
    ({"cik", "symbol", "data"}, "Finnhub's", _AS_TABLE),
    ({"results", "request_id"}, "Polygon's", _AS_TABLE),
    ({"General", "Financials"}, "EODHD's", _AS_TABLE),
    ({"quoteSummary"}, "Yahoo Finance's", _AS_TABLE),
    ({"timeseries"}, "Yahoo Finance's", _AS_TABLE),
    ({"Header", "Rows"}, "a report from QuickBooks' API", "Export the report from QuickBooks as XLSX or CSV."),
    ({"Reports"}, "a report from Xero's API", "Export the report from Xero as XLSX."),
)


def refusal_of_other_json(file: File, document: Any) -> InvalidInput:
    top = document[0] if isinstance(document, list) and document else document
    keys = list(top) if isinstance(top, dict) else []
    kind, advice = next(((kind, advice) for known, kind, advice in _KINDS if known <= set(keys)), ("", _AS_TABLE))
    what = f"{kind}, and not SEC companyfacts" if kind else "not SEC companyfacts, which has an object 'facts'"
    return file.refusal(f"this JSON is {what}. It has {listed(list(map(quoted, keys))) or 'no keys'}. {advice}")
