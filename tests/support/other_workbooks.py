"""Makes XLS and ODS files in memory."""

import io
from datetime import date

import xlwt

from tests.support.files import zipped


def xls(hidden=(), **sheets):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="DD.MM.YYYY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                if value is not None:
                    sheet.write(number, column, value, *[as_date] * isinstance(value, date))
    book.save(out := io.BytesIO())
    return out.getvalue()


def ods_cell(value):
    if isinstance(value, str):
        return f"<table:table-cell><text:p>{value}</text:p></table:table-cell>"
    kind = "date-value" if isinstance(value, date) else "value"
    return f'<table:table-cell office:{kind}="{value}"><text:p>as shown</text:p></table:table-cell>'


def ods_xml(tables):
    style = '<style:style style:name="off"><style:table-properties table:display="false"/></style:style>'
    return (
        f"<office:document-content>{style}<office:spreadsheet>{tables}</office:spreadsheet></office:document-content>"
    )


def ods_of(xml):
    return zipped(
        {"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": "", "content.xml": xml}
    )


def ods_rows(rows):
    return ods_of(ods_xml(f'<table:table table:name="S">{rows}</table:table>'))


def ods(hidden=(), **sheets):
    tables = (
        f'<table:table table:name="{name}" table:style-name="{"off" if name in hidden else "on"}">'
        + "".join(f"<table:table-row>{''.join(map(ods_cell, row))}</table:table-row>" for row in rows)
        + "</table:table>"
        for name, rows in sheets.items()
    )
    return ods_of(ods_xml("".join(tables)))
