"""Makes PDFs and filings in memory."""

import io
import re

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

SIZE, CHARACTER, LINE = 8, 5.6, 12  # in points
DRAWINGS = ("cells", "columns", "words", "letters", "turned", "typewriter")


def pdf(*pages, drawing="cells", **options):
    """Each page is text, in which two spaces part cells. A figure ends where it is typed, and the rest starts there."""
    canvas = Canvas(out := io.BytesIO(), pagesize=(842, 842), **options)
    font = "Courier" if drawing == "typewriter" else "Helvetica"
    for page in pages:
        if drawing == "turned":
            canvas.translate(842, 0)
            canvas.rotate(90)
        canvas.setFont(font, SIZE)
        cells = [cell for at, line in enumerate(page.split("\n")) for cell in _cells(line, 820 - LINE * at, font)]
        for x, y, text in sorted(cells) if drawing == "columns" else cells:
            for piece in re.findall({"words": r"\S+ ?", "letters": "."}.get(drawing, ".+"), text):
                canvas.drawString(x, y, piece.strip())
                x += stringWidth(piece, font, SIZE)
        canvas.showPage()
    canvas.save()
    return out.getvalue()


def _cells(line, y, font):
    for cell in re.finditer(r"\S+(?: \S+)*", line):
        is_figure = cell.start() > 20 and re.fullmatch(r"[-+($]*[\d., ]+[-+)]?", cell[0])
        x = CHARACTER * cell.end() - stringWidth(cell[0], font, SIZE) if is_figure else CHARACTER * cell.start()
        yield 20 + x, y, cell[0]


def context(span, segment=""):
    """`span` is `END` or `START/END`, and with the segment it is also the id."""
    *start, end = span.split("/")
    period = f"<x:startDate>{start[0]}</x:startDate><x:endDate>{end}</x:endDate>" if start else None
    member = f"<x:segment><member>{segment}</member></x:segment>" if segment else ""
    return (
        f'<x:context id="{span}{segment}"><x:entity><x:identifier>1</x:identifier>{member}</x:entity>'
        f"<x:period>{period or f'<x:instant>{end}</x:instant>'}</x:period></x:context>"
    )


_UNITS = (
    '<x:unit id="usd"><x:measure>iso4217:USD</x:measure></x:unit>'
    '<x:unit id="eur"><x:measure>iso4217:EUR</x:measure></x:unit>'
    '<x:unit id="shares"><x:measure>x:shares</x:measure></x:unit>'
)
_SPACES = 'xmlns:x="http://www.xbrl.org/2003/instance" xmlns:ix="http://www.xbrl.org/2013/inlineXBRL"'


def tagged(tag, span, text, unit="usd", **attributes):
    more = "".join(f' {name.replace("_", ":")}="{value}"' for name, value in attributes.items())
    return f'<ix:nonFraction name="us-gaap:{tag}" contextRef="{span}" unitRef="{unit}"{more}>{text}</ix:nonFraction>'


def inline_filing(*facts, form="10-K", name="Example Inc.", body=""):
    ids = dict.fromkeys(re.findall(r'contextRef="([-\d/]+)(\w*)"', "".join(facts)))
    about = "".join(
        f'<ix:nonNumeric name="dei:{tag}" contextRef="2020-01-01"><b>{text}</b></ix:nonNumeric>'
        for tag, text in (("DocumentType", form), ("EntityRegistrantName", name))
    )
    contexts = "".join(context(*each) for each in ids | {("2020-01-01", ""): None})
    header = f"<ix:header><ix:resources>{contexts}{_UNITS}</ix:resources></ix:header>"
    return f'<?xml version="1.0"?><html {_SPACES}><body>{about}{"".join(facts)}{body}{header}</body></html>'


def instance(*facts):
    """Each fact is a tag, a span and a value."""
    contexts = "".join(map(context, dict.fromkeys(span for _, span, _ in facts)))
    elements = "".join(f'<g:{tag} contextRef="{span}" unitRef="usd">{value}</g:{tag}>' for tag, span, value in facts)
    return f'<?xml version="1.0"?><x:xbrl {_SPACES} xmlns:g="urn:gaap">{contexts}{_UNITS}{elements}</x:xbrl>'
