"""These are ISO 20022's statements: camt.053 of any version, and its relatives camt.052 and camt.054."""

from collections.abc import Iterator

from workings.core.exact import Exact
from workings.core.wording import quoted
from workings.files.grids import Allowance, File
from workings.files.xml_parser import XmlHandler
from workings.savings.ledger import Reading
from workings.savings.readers.context import ExportContext
from workings.savings.readers.statements import (
    BankStatement,
    as_reading,
    day_of,
    declared_text,
    required_day,
    unsigned_amount,
)

_STATEMENTS = ("Stmt", "Rpt", "Ntfctn")
_RECORDS = frozenset([*_STATEMENTS, "Bal", "Ntry", "TxDtls"])
_ACCOUNT_TYPES = {"CACC": "checking", "SVGS": "savings", "CARD": "card", "LOAN": "loan", "MGLD": "loan"}
_RETURNS = ("RRTN", "ARET", "UPDD", "PRDD", "RPCR", "RCDD", "UPCQ")  # ISO's codes for unpaid and returned payments
_SIGNS = {"CRDT": 1, "DBIT": -1}
_NAME_PATHS = ("RltdPties/{}/Nm", "RltdPties/{}/Pty/Nm", "RltdPties/Ultmt{}/Nm", "RltdPties/Ultmt{}/Pty/Nm")
_LONGEST_TEXT = 1000

Fields = dict[str, str]  # a record's texts, by their paths within it


def read(file: File, context: ExportContext) -> Iterator[Reading]:
    document = _CamtDocument(file, context.allowance)
    document.parse(file, declared_text(file).lstrip().encode(), "utf-8")
    yield as_reading(file, "camt.053", document.statements, context)


class _CamtDocument(XmlHandler):
    def __init__(self, file: File, allowance: Allowance) -> None:
        super().__init__()
        self.statements: list[BankStatement] = []
        self._file, self._allowance = file, allowance
        self._open: list[tuple[int, int, Fields]] = []  # each record's depth, line and fields
        self._statement = BankStatement()
        self._details: list[Fields] = []
        self._text = ""

    def start(self, name: str, attributes: dict[str, str]) -> None:
        self._text = ""
        if name in _RECORDS:
            self._allowance.take(self._file, rows=name != "TxDtls")
            self._open.append((len(self.path), self.line(), {}))
        elif name == "Amt" and self._open:
            self._open[-1][2].setdefault("currency", attributes.get("Ccy", ""))

    def text(self, text: str) -> None:
        self._text = (self._text + text).lstrip()[:_LONGEST_TEXT]

    def end(self, name: str) -> None:
        if not self._open:
            return
        depth, row, fields = self._open[-1]
        if len(self.path) == depth:
            self._open.pop()
            self._close(name, row, fields)
        elif self._text and len(self.path) - depth < 7:
            path, text = "merchant_code" if name == "MrchntCtgyCd" else "/".join(self.path[depth:]), self._text.rstrip()
            fields[path] = f"{fields[path]} {text}"[:_LONGEST_TEXT] if path in fields and name == "Ustrd" else text
        self._text = ""

    def _close(self, name: str, row: int, fields: Fields) -> None:
        if name == "TxDtls":
            self._details.append(fields)
        elif name == "Ntry":
            self._add_entry(row, fields)
            self._details = []
        elif name == "Bal":
            self._add_balance(row, fields)
        else:
            statement, self._statement = self._statement, BankStatement()
            statement.number = _first(fields, "Acct/Id/IBAN", "Acct/Id/Othr/Id", "Acct/Id/PrtryAcct/Id")
            statement.account_type = _ACCOUNT_TYPES.get(fields.get("Acct/Tp/Cd", ""), "")
            statement.currency = fields.get("Acct/Ccy") or statement.currency
            statement.covers = [day_of(fields.get(f"FrToDt/{end}DtTm", "")) for end in ("Fr", "To")]
            self.statements.append(statement)

    def _add_balance(self, row: int, fields: Fields) -> None:
        statement, kind = self._statement, _first(fields, "Tp/CdOrPrtry/Cd", "Tp/Cd")
        if kind == "OPBD" or (kind in ("PRCD", "ITBD") and statement.opening is None):
            statement.opening = self._signed(row, fields)
        elif kind == "CLBD" or (kind == "ITBD" and statement.closing is None):
            statement.closing, statement.closing_row = self._signed(row, fields), row

    def _add_entry(self, row: int, entry: Fields) -> None:
        statement = self._statement
        if _first(entry, "Sts", "Sts/Cd") in ("PDNG", "INFO", "FUTR"):
            statement.pending.append(row)
            return
        day = required_day(self._file, _first(entry, "BookgDt/Dt", "BookgDt/DtTm", "ValDt/Dt", "ValDt/DtTm"), row)
        statement.currency = statement.currency or entry.get("currency", "")
        kind = _first(entry, "BkTxCd/Domn/Fmly/SubFmlyCd", "BkTxCd/Prtry/Cd")
        is_reversed = entry.get("RvslInd") in ("true", "1") or kind in _RETURNS
        for amount, detail in self._parts(row, entry):
            is_back = is_reversed or any(path.startswith("RtrInf") for path in detail)
            party = "Dbtr" if (amount > 0) != is_back else "Cdtr"  # a return keeps the parties of the first payment
            payee = _first(detail, *(path.format(party) for path in _NAME_PATHS))
            texts = (detail.get("RmtInf/Ustrd"), detail.get("AddtlTxInf"), entry.get("AddtlNtryInf"))
            memo = " ".join(dict.fromkeys(filter(None, texts)))
            line = statement.add(row, day, amount, payee, memo, entry.get("AcctSvcrRef", ""), kind)
            line.is_reversal, line.merchant_code = is_back, _first(entry | detail, "merchant_code")

    def _parts(self, row: int, entry: Fields) -> list[tuple[Exact, Fields]]:
        """Return the payments of a batch if it lists them all, and otherwise the entry as a whole."""
        whole, details = self._signed(row, entry), self._details
        amounts = [_first(detail, "Amt", "AmtDtls/TxAmt/Amt", "AmtDtls/InstdAmt/Amt") for detail in details]
        if len(details) > 1 and all(amounts):
            parts = [
                (self._signed(row, {"CdtDbtInd": entry["CdtDbtInd"], **detail, "Amt": amount}), detail)
                for amount, detail in zip(amounts, details, strict=True)
            ]
            if sum(amount for amount, _ in parts) == whole:
                self._allowance.take(self._file, rows=len(parts) - 1)
                return parts
        return [(whole, details[0] if len(details) == 1 else {})]

    def _signed(self, row: int, fields: Fields) -> Exact:
        """Return the signed amount. A reversal has the mark of the money as it now moves."""
        if (mark := fields.get("CdtDbtInd", "")) not in _SIGNS:
            raise self._file.refusal(f"CdtDbtInd is {quoted(mark)}, and not CRDT or DBIT.", row)
        return _SIGNS[mark] * unsigned_amount(self._file, fields.get("Amt", ""), row)


def _first(fields: Fields, *paths: str) -> str:
    return next((fields[path] for path in paths if path in fields), "")
