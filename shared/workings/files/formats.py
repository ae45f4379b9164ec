"""Names the formats that are not tables, so that a refusal can say what a file is."""

import re

from workings.files.archives import File

COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
OFX = rb"(?i)^[^,;\t]{0,400}?(OFXHEADER|<OFX>)|^<[^\0]*<OFX[ >]"
QIF = rb"(?i)(^|[\r\n])!(Type: ?\w|Account *[\r\n]|Option:|Clear:)"
CAMT = rb"^<[^\0]*<(\w+:)?BkToCstmr"
MT940 = rb"(^|[\r\n]|\{4:|@@):20:[^\0]*?[\r\n@]:(25|60[FM]):"

_SAVE = "Export or save it as CSV or XLSX."
_UNPACK = "Unpack it, or pack it as a zip."
# Each is a pattern for the file's start, what it is, and what to do. The first that matches names it.
_FORMATS = (
    (rb"^%PDF", "a PDF", "Download the same data as CSV or XLSX."),
    (rb"^(\x89PNG|\xd8\xff|GIF8|RIFF.{0,4}WEBP|.{0,4}ftyp(heic|avif))", "a picture", _SAVE),
    (b"^" + COMPOUND_FILE, "an XLS workbook", _SAVE),
    (rb"^(SQLite format|\x01(Standard Jet|MSISAM)|PAR1\x15)", "a database", _SAVE),
    (rb"^(Rar!\x1a|7z\xbc\xaf|\xfd7zXZ|BZh.1AY&SY)", "a RAR, 7z, xz or bzip2 archive", _UNPACK),
    (rb"^\{\\rtf", "an RTF document", _SAVE),
    (OFX, "an OFX file", _SAVE),
    (CAMT, "a camt bank statement", _SAVE),
    (QIF, "a QIF file", _SAVE),
    (MT940, "an MT940 bank statement", _SAVE),
    (rb"^<[^\0]*(xbrl\.org/|<xbrl)", "an XBRL filing", "Send the SEC's companyfacts, or the statements as XLSX."),
    (rb"^<[^\0]*<(ss:)?Workbook\s", "an Excel 2003 XML workbook", "Open it in a spreadsheet and save it as XLSX."),
    (
        rb"(?i)^(MIME-Version:|(<[^\0]*)?<(!doctype html|html|head|meta|body|table|div|style)[\s>])",
        "a web page (HTML), whatever its name says",
        "Open it in a spreadsheet, or paste its table into one, and save it as XLSX.",
    ),
    (rb"^<(\?xml|[\w:]+\s+xmlns)", "XML of a kind that is not read", _SAVE),
    (rb"^01,[^\n]*/\s+02,", "a BAI2 bank statement", _SAVE),
    (rb"^11\d{30}[12]\d{17}", "a Norma 43 bank statement", _SAVE),
    (rb"^0{5}\d{9}05[ D] {7}", "a CODA bank statement", _SAVE),
    (rb"^!(TRNS|HDR|ACCNT)\t", "a QuickBooks IIF file", _SAVE),
)
_PACKAGES = {
    "xl/workbook.bin": "an XLSB workbook",
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "index/document.iwa": "an Apple Numbers or Pages document",
}


def refuse_other_formats(file: File) -> None:
    head = file.head
    for pattern, kind, advice in _FORMATS:
        if re.search(pattern, head):
            raise file.refusal(f"this is {kind}. {advice}", code="not_a_table")


def package_kind(parts: list[str]) -> str:
    """Return what a zipped document is, from the names of its parts in lower case."""
    return next((kind for part, kind in _PACKAGES.items() if part in parts), "not an XLSX or ODS workbook")
