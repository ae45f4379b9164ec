"""A calculator works on a sheet. What it writes there becomes the workings, the workbook and the remarks."""

from collections.abc import Mapping, Sequence
from enum import IntEnum
from fractions import Fraction
from itertools import starmap
from typing import Any, TypeVar, cast

from workings.core.exact import Exact, rounded, whole
from workings.core.formula import Formula, parse
from workings.core.remarks import Remarks
from workings.core.result import Step
from workings.core.series import Series
from workings.core.terms import Term, explained

Group = TypeVar("Group")


class Level(IntEnum):
    """A level says how much a sheet records, so that a request pays only for the form that it asks for."""

    VALUES = 0  # figures, reasons for nulls and remarks: a batch's row, or a trial
    WORKINGS = 1  # also what the listed steps were worked from
    WORKBOOK = 2  # also every input and step, with its operands, in `terms`


class Sheet(Remarks):
    """A sheet has named exact values, and steps that derive more of them. Each step is worked once, under its name."""

    def __init__(self, given: Mapping[str, Any], level: Level = Level.WORKINGS) -> None:
        super().__init__()
        self.wants_lists = level is not Level.VALUES  # if not, the figures that are lists may be left out
        self.wants_workbook = level is Level.WORKBOOK  # if not, what only a workbook shows may be skipped
        # Shared with its sections:
        self.assumptions: dict[str, Any] = {}  # added to the result's `inputs`
        self.missing: dict[str, str] = {}
        self.terms: list[Term] = []  # in order, for a workbook
        self.figures: dict[str, Term] = {}  # by their path in the result, where that is not their own
        self.titles: dict[str, str] = {}  # of sections, by path
        self._listed: list[tuple[str, Term, Any]] = []  # each with its name and its rounded value
        # Its own, which a section starts with:
        self.values: dict[str, Any] = dict(given)  # a null step is absent
        self.table = "By row"  # the worksheet on which its columns stand
        self._named: dict[str, Term] = {}
        self._places: dict[str, int] = {}  # of the steps that have no term yet
        # Its own:
        self.shown: dict[str, Any] = {}  # each step's rounded value, or None
        self.listed_as: str | None = ""  # what its steps' names start with in `workings`; None leaves them out
        self._path = ""
        if self.wants_workbook:
            self.use(**given)

    def section(self, path: str, title: str | None = None, /, **given: Any) -> "Sheet":
        """Return a part with names of its own, such as one action or one period. Its steps appear as `path.step`.

        `title` is what a workbook calls it, such as the period's label.
        """
        if title is not None:
            self.titles[self._path + path] = title
        part = object.__new__(Sheet)
        vars(part).update(vars(self))  # `copy` takes five times as long
        part.values, part._named, part._places = dict(self.values), dict(self._named), dict(self._places)
        part.shown = {}
        part._path = f"{self._path}{path}."
        part.listed_as = None if self.listed_as is None else f"{self.listed_as}{path}."
        part.use(**given)
        return part

    def unlisted(self, path: str, title: str | None = None, /, **given: Any) -> "Sheet":
        """Return a section whose steps are in the workbook, but not in `workings` or `missing`."""
        part = self.section(path, title, **given)
        part.listed_as = None
        return part

    def use(self, /, **given: Any) -> None:
        """Name a term of any section, or a list of terms as a group. Any other value becomes an input."""
        for name, value in given.items():
            if type(value) is Term:
                self._named[name], self.values[name] = value, value.value
            elif type(value) is list and all(type(member) is Term for member in value):
                members = {str(index): member for index, member in enumerate(value)}
                self._named[name] = group = Term(name, [member.value for member in value], "group", operands=members)
                self.values[name] = group.value
            elif self.wants_workbook or name in self._named:
                self._add(name, Term(self._path + name, value, "input"))
            else:
                self.values[name] = value

    def give(self, name: str, value: Any, **about: Any) -> Term:
        """Add an input that is not in the request, or a column of them. `about` sets its title, source and so on."""
        about.setdefault("table", self.table if isinstance(value, Series | list) else None)
        return self._add(name, Term(self._path + name, value, "input", **about))

    def freeze(self, *names: str) -> None:
        """Mark inputs that a workbook cannot follow, such as one that sets the number of rows."""
        for name in names:
            self.term(name).kind = "fixed"

    def term(self, name: str) -> Term:
        """Return the term of that name. One that the level has no use for is made only now."""
        if term := self._named.get(name):
            return term
        term = self._named[name] = Term(self._path + name, self.values[name], "input")
        term.places = self._places.get(name, term.places)
        if self.wants_workbook:
            self.terms.append(term)
        return term

    def step(
        self,
        name: str,
        formula: str,
        places: int = 2,
        *,
        unless: Mapping[str, str] = {},
        words: str | None = None,
        listed: bool = True,
        table: str | None = None,
    ) -> Fraction | Any:
        """Work out `formula`, show it at `places`, and return the unrounded value, which later steps use.

        It is null, with a reason, if one of the conditions in `unless` is true or if it needs a null. A column
        stands on the sheet's `table` unless it is given another.
        """
        parsed = parse(formula)
        if name in self.shown or name in parsed.names:
            raise ValueError(f"The step {name} would overwrite a value that the workings show.")
        try:  # most steps are plain arithmetic on numbers, which is quicker to try than to check for nulls
            is_plain = parsed.is_arithmetic and not unless
            value, reason = (parsed.value(self.values), None) if is_plain else self._outcome(parsed, unless)
        except (KeyError, AttributeError):
            value, reason = self._outcome(parsed, unless)
        is_explained = self.wants_workbook or (listed and self.wants_lists and self.listed_as is not None)
        if not is_explained and type(value) is Fraction and name not in self._named:  # the usual step needs no term
            self.values[name], self.shown[name], self._places[name] = value, rounded(value, places), places
            return value
        term = Term(self._path + name, value, "step", parsed, None, (), places, words, reason, table)
        if self.wants_workbook or value is None:  # a calculator may word a null's reason from its operands
            term.conditions = tuple(map(parse, unless))
            term.operands = {each: self.term(each) for part in (parsed, *term.conditions) for each in part.names}
        elif is_explained and type(value) is Fraction:
            term.operands = {each: self._named.get(each) or self.term(each) for each in parsed.names}
        self._record(name, term, listed)
        return value

    def total(self, name: str, words: str, addends: Sequence[Term | Exact], places: int = 2) -> Fraction:
        """Add up a short list, such as one figure for each month. Nulls are left out."""
        self.use(addends=[each if isinstance(each, Term) else Term("", each, "fixed") for each in addends])
        return self.step(name, "sum(addends)", places, words=words)

    def state(self, name: str, words: str, value: Exact, places: int = 2) -> None:
        """Show a value that no formula gives, such as the outcome of random draws."""
        self._record(name, Term(self._path + name, value, "fixed", places=places, words=words))

    def omit(self, name: str, words: str, reason: str) -> None:
        """Leave a figure null, and say why."""
        self._record(name, Term(self._path + name, None, "fixed", words=words, reason=reason))

    def shown_as(self, figures: type[Group], /, **others: Any) -> Group:
        """Return the rounded steps that a TypedDict of figures names, with `others` for those that are not steps."""
        found = self.shown | others
        return cast(Group, {name: found[name] for name in figures.__annotations__ if name in found})

    def report(self, path: str, term: Term) -> Any:
        """Return a term's rounded value, and record that it is also the figure at `path` below this section."""
        self.figures[self._path + path] = term
        return term.shown

    def rows(self, path: str, **columns: Term) -> list[Any]:
        """Return the columns as a list of rows, and record that it is the figure at `path`."""
        self.figures |= {f"{self._path}{path}.*.{key}": term for key, term in columns.items()}
        cells = [(each.value.shown(each.places), each.places) for each in columns.values()]
        rows = zip(*(numbers if places else map(int, numbers) for numbers, places in cells), strict=True)
        return [dict(zip(columns, row, strict=False)) for row in rows]

    def workings(self) -> list[Step]:
        return list(starmap(explained, self._listed))

    def _outcome(self, formula: Formula, unless: Mapping[str, str]) -> tuple[Any, str | None]:
        """Return a step's value, or None and the reason."""
        values = self.values
        for text in unless:
            condition = parse(text)
            if null := condition.first_null(values):
                return None, self._why_null(null)
            if condition.value(values):
                return None, unless[text]
        if formula.choice:
            formula = formula.branch_taken(values)
        if null := formula.first_null(values):
            return None, self._why_null(null)
        if (value := formula.value(values)) is None:
            return None, "There is no such value."
        return whole(value) if type(value) is int else value, None

    def _why_null(self, name: str) -> str:
        return self.term(name).reason or f"There is no {name.replace('_', ' ')}."

    def _add(self, name: str, term: Term) -> Term:
        self._named[name], self.values[name] = term, term.value
        if self.wants_workbook:
            self.terms.append(term)
        return term

    def _record(self, name: str, term: Term, listed: bool = True) -> None:
        self._add(name, term)
        if (kind := type(term.value)) is Series:
            term.table = term.table or self.table
        else:
            self.shown[name] = term.shown
        if term.value is None:
            del self.values[name]
        if listed and self.listed_as is not None and kind is not str and kind is not bool:
            self._listed.append((self.listed_as + name, term, self.shown.get(name)))
            if term.reason:
                self.missing[self.listed_as + name] = term.reason
