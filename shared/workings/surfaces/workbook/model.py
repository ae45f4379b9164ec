"""Lays out a sheet's terms: inputs and steps on a worksheet each, and columns on one for each table."""

import re
from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from fractions import Fraction
from typing import Any, NamedTuple

from workings.core.schema import Schema
from workings.core.series import Series
from workings.core.terms import Term
from workings.surfaces.labels import NULL, FieldLabel, label_at
from workings.surfaces.workbook.book import Book, number_format
from workings.surfaces.workbook.formulas import ROW, Place, Translator, is_column

FIXED = "Fixed at the time of export."
_LAST_INDEX = re.compile(r"(.+)\.(\d+)\.(.+)")
_TOP = 4  # the first row of every column, so that one formula can use several tables
_MOST_VALIDATED = 2000


class _Block(NamedTuple):
    """A block holds the terms of one section, or of a list's sections side by side."""

    path: str
    entries: list[str]  # each section's path
    fields: dict[str, dict[str, Term]]  # by name, then by entry


class ModelWriter:
    def __init__(self, book: Book, titles: Mapping[str, str], input_schema: Schema, figures_schema: Schema) -> None:
        self._book, self._titles, self._schemas = book, titles, (input_schema, figures_schema)
        self.places: dict[Term, Place] = {}

    def lay_out_inputs(self, sheet: str, terms: list[Term]) -> None:
        self._start(sheet, "Inputs", "Change a blue cell, and every figure follows. Grey ones are fixed.", [44, 14, 18])
        row = 3
        for block in _blocks(terms, self._titles):
            runs_down = bool(_LAST_INDEX.match(block.path)) or len(block.entries) > 40
            row = (self._entries_down if runs_down else self._entries_across)(sheet, row, block, is_input=True) + 1
            row = self._sources(sheet, row, block)
        for term in terms:
            name = self._book.name("in", term.path, self.places[term])
            if "." not in term.path:
                self.places[term] = self.places[term]._replace(name=name)
        for term in terms[:_MOST_VALIDATED]:
            self._validate(term)

    def lay_out_steps(self, sheet: str, terms: list[Term]) -> None:
        self._start(
            sheet, "Workings", "Each step keeps all its digits. A figure is rounded only at the end.", [40, 66, 14, 18]
        )
        row = 3
        for block in _blocks(terms, self._titles):
            row = self._entries_across(sheet, row, block, is_input=False) + 1

    def lay_out_columns(self, title: str, terms: list[Term]) -> None:
        book, sheet = self._book, self._book.add_sheet(title)
        book.set_widths(sheet, [_width(term.value) for term in terms])
        book.say(sheet, 0, 0, title, "title")
        worksheet = book.sheets[sheet]
        for column, term in enumerate(terms):
            is_text = not isinstance(term.value, Series)
            section, _, name = term.path.rpartition(".")
            label = term.title or self._label(term, name, section).title
            owner = self._titles.get(section)
            book.say(sheet, _TOP - 1, column, f"{owner}: {label}" if owner else label, "heading", right=not is_text)
            book.say(sheet, _TOP - 2, column, _words(term), "words")
            self.places[term] = Place(sheet, _TOP, column)
            self._validate(term)
        worksheet.freeze_panes(_TOP, 1)
        worksheet.repeat_rows(_TOP - 1)
        if any(term.choices for term in terms):
            worksheet.autofilter(_TOP - 1, 0, _TOP + len(terms[0].value) - 1, len(terms) - 1)

    def write_values(self, translator: Translator) -> None:
        for term, place in self.places.items():
            formula = translator.formula(term) if term.kind == "step" else None
            values = _rows(term.value) if is_column(term) else [plain_value(term)]
            look = self._look(term, values[0] if values else None)
            for row, value in enumerate(values, place.row):
                self._book.write(
                    Place(place.sheet, row, place.column), value, look, formula and formula.replace(ROW, str(row + 1))
                )

    def _start(self, sheet: str, title: str, advice: str, widths: list[int]) -> None:
        self._book.set_widths(sheet, widths)
        self._book.say(sheet, 0, 0, title, "title")
        self._book.say(sheet, 1, 0, advice, "aside")
        self._book.sheets[sheet].freeze_panes(2, 1)

    def _entries_across(self, sheet: str, row: int, block: _Block, is_input: bool) -> int:
        say, before = self._book.say, ["Unit"] if is_input else ["In words", "Unit"]
        first = len(before) + 1
        for column, text in enumerate([self._block_title(block, is_input), *before, *self._entry_titles(block)]):
            say(sheet, row, column, text, "heading", right=column >= first)
        for name, by_entry in block.fields.items():
            row, (entry, term) = row + 1, next(iter(by_entry.items()))
            label = self._label(term, name, entry)
            say(sheet, row, 0, term.title or label.title)
            say(sheet, row, first - 1, term.unit or label.unit, "aside")
            if not is_input:
                say(sheet, row, 1, _words(term), "words")
            elif remark := " ".join(filter(None, [FIXED * (term.kind == "fixed"), label.schema.get("description")])):
                say(sheet, row, first + len(block.entries), remark, "aside")
            for column, entry in enumerate(block.entries, first):
                if entry in by_entry:
                    self.places[by_entry[entry]] = Place(sheet, row, column)
        return row + 1

    def _entries_down(self, sheet: str, row: int, block: _Block, is_input: bool) -> int:
        say = self._book.say
        say(sheet, row, 0, self._block_title(block, is_input), "heading")
        rows = {entry: number for number, entry in enumerate(block.entries, row + 1)}
        for number, title in zip(rows.values(), self._entry_titles(block), strict=True):
            say(sheet, number, 0, title)
        for column, (name, by_entry) in enumerate(block.fields.items(), 1):
            entry, term = next(iter(by_entry.items()))
            label = self._label(term, name, entry)
            say(sheet, row, column, term.title or label.title, "heading", right=True)
            self.places |= {each: Place(sheet, rows[entry], column) for entry, each in by_entry.items()}
        return row + len(rows) + 1

    def _sources(self, sheet: str, row: int, block: _Block) -> int:
        titles = dict(zip(block.entries, self._entry_titles(block), strict=True))
        sourced = [
            (f"{term.title or self._label(term, name, entry).title}, {titles[entry]}", term.source)
            for name, by_entry in block.fields.items()
            for entry, term in by_entry.items()
            if term.source
        ]
        if sourced:
            self._book.say(sheet, row, 0, "Sources", "section")
        for number, (label, source) in enumerate(sourced, row + 1):
            self._book.say(sheet, number, 0, label)
            self._book.say(sheet, number, 1, source, "aside")
        return row + len(sourced) + 2 if sourced else row

    def _block_title(self, block: _Block, is_input: bool) -> str:
        if not block.path:
            return "Input" if is_input else "Step"
        owner, _, name = block.path.rpartition(".")
        schema = self._schemas[0 if is_input else 1]
        if owner in self._titles:
            return f"{self._titles[owner]}: {label_at(schema, name, owner).title}"
        return self._titles.get(block.path) or label_at(schema, block.path).title

    def _entry_titles(self, block: _Block) -> list[str]:
        if block.entries == [block.path]:
            return ["Value"]
        return [self._titles.get(entry) or f"#{int(entry.rpartition('.')[2]) + 1}" for entry in block.entries]

    def _label(self, term: Term, name: str, after: str) -> FieldLabel:
        labels = [label_at(schema, name, after) for schema in self._schemas[:: 1 if term.formula is None else -1]]
        return next((label for label in labels if label.schema), labels[0])

    def _look(self, term: Term, first_value: object) -> Any:
        if isinstance(first_value, date):
            return self._book.format(term.kind, "yyyy-mm-dd")
        if is_column(term) and not isinstance(term.value, Series):
            return self._book.format(term.kind, "@")
        if term.formula or term.words or is_column(term):
            return self._book.format(term.kind, number_format(term.places), right=True)
        is_money = (term.unit or self._label(term, term.path, "").unit).startswith("money")
        return self._book.format(
            term.kind,
            "#,##0.00####" if is_money or (type(first_value) is float and abs(first_value) >= 1000) else None,
            right=True,
        )

    def _validate(self, term: Term) -> None:
        """Make the cell refuse an edit that the API would refuse."""
        field, place = self._label(term, term.path, "").schema, self.places[term]
        low, high = (field.get(key, field.get(f"exclusive{key.title()}")) for key in ("minimum", "maximum"))
        if term.kind != "input":
            return
        if choices := term.choices or field.get("enum"):
            rule = {"validate": "list", "source": list(choices)}
        elif low is not None and high is not None:
            kind = "integer" if field["type"] == "integer" else "decimal"
            rule = {"validate": kind, "criteria": "between", "minimum": low, "maximum": high}
            rule["error_message"] = f"Must be from {low:,} to {high:,}."
        else:
            return
        last = place.row + (max(len(term.value), 1) - 1 if is_column(term) else 0)
        self._book.sheets[place.sheet].data_validation(place.row, place.column, last, place.column, rule)


def plain_value(term: Term) -> object:
    if term.value is None:
        return NULL if term.formula or term.words else None  # an input that was left out is blank
    return float(term.value) if isinstance(term.value, Fraction) else term.value


def _width(column: Series | list[Any]) -> int:
    return 20 if isinstance(column, Series) else min(45, max([12, *(len(str(text)) + 2 for text in column[:200])]))


def _rows(column: Series | list[Any]) -> list[Any]:
    return [numerator / column.scale for numerator in column.numerators] if isinstance(column, Series) else column


def _words(term: Term) -> str:
    text = term.words or (term.formula.words if term.formula else "")
    if term.conditions and not term.words:
        text += f"; n/a if {' or '.join(condition.words for condition in term.conditions)}"
    return f"{text}. {FIXED}".removeprefix(". ") if term.kind == "fixed" and not is_column(term) else text


def _blocks(terms: list[Term], titles: Mapping[str, str]) -> list[_Block]:
    """Group the terms into blocks. A list within a list has its own only if its sections have titles."""
    entries: dict[tuple[str, bool], dict[str, None]] = defaultdict(dict)
    fields: dict[tuple[str, bool], dict[str, dict[str, Term]]] = defaultdict(dict)
    for term in terms:
        if match := _LAST_INDEX.fullmatch(term.path):
            while f"{match[1]}.{match[2]}" not in titles and (outer := _LAST_INDEX.fullmatch(match[1])):
                match = re.fullmatch(rf"({re.escape(outer[1])})\.(\d+)\.(.+)", term.path) or outer
            key, entry, name = (match[1], True), f"{match[1]}.{match[2]}", match[3]
        else:
            entry, _, name = term.path.partition(".") if "." in term.path else ("", "", term.path)
            key = entry, False
        while entry in fields[key].get(name, ()):  # one name was given to two terms
            name += "_"
        entries[key][entry] = None
        fields[key].setdefault(name, {})[entry] = term
    return [_Block(key[0], list(entries[key]), fields[key]) for key in fields]
