"""The sheet on which a calculator works. What it writes there becomes the workings, the workbook and the remarks."""

from collections.abc import Mapping, Sequence
from copy import copy
from fractions import Fraction
from typing import Any, TypeVar, cast

from workings.core.exact import Exact
from workings.core.formula import Formula, parse
from workings.core.remarks import Remarks
from workings.core.result import Step
from workings.core.series import Series
from workings.core.terms import Term, branch_taken, explained

Group = TypeVar("Group")


class Sheet(Remarks):
    """Named exact values, and the steps that derive more of them. A step is worked once, under a name of its own."""

    def __init__(self, given: Mapping[str, Any], wants_lists: bool = True) -> None:
        super().__init__()
        self.wants_lists = wants_lists  # a batch drops the figures that are lists, so they may be left empty
        # Shared with its sections:
        self.assumptions: dict[str, Any] = {}  # added to the result's `inputs`
        self.missing: dict[str, str] = {}
        self.terms: list[Term] = []  # all of them, in order
        self.figures: dict[str, Term] = {}  # by their path in the result, where that is not their own
        self.titles: dict[str, str] = {}  # of sections, by path
        self._listed: list[tuple[str, Term]] = []
        # Its own, which a section starts with:
        self.values: dict[str, Any] = {}  # a null step is absent
        self.table = "By row"  # the worksheet on which its columns stand
        self._named: dict[str, Term] = {}
        # Its own:
        self.shown: dict[str, Any] = {}  # each step's rounded value, or None
        self.listed_as: str | None = ""  # what its steps' names start with in `workings`; None leaves them out
        self._path = ""
        self.use(**given)

    def section(self, path: str, /, **given: Any) -> "Sheet":
        """A part with names of its own, such as one action or one period. Its steps appear as `path.step`."""
        part = copy(self)
        part.values, part._named, part.shown = dict(self.values), dict(self._named), {}
        part._path = f"{self._path}{path}."
        part.listed_as = None if self.listed_as is None else f"{self.listed_as}{path}."
        part.use(**given)
        return part

    def unlisted(self, path: str, /, **given: Any) -> "Sheet":
        """A section whose steps are in the workbook, but not in `workings` or `missing`."""
        part = self.section(path, **given)
        part.listed_as = None
        return part

    def entitle(self, title: str) -> None:
        """What a workbook calls this section, such as a period's label."""
        self.titles[self._path[:-1]] = title

    def use(self, /, **given: Any) -> None:
        """Names a term of any section, or a list of terms as a group. Any other value becomes an input."""
        for name, value in given.items():
            if type(value) is Term:
                self._named[name], self.values[name] = value, value.value
            elif type(value) is list and all(type(member) is Term for member in value):
                members = {str(index): member for index, member in enumerate(value)}
                self._named[name] = group = Term(name, [member.value for member in value], "group", operands=members)
                self.values[name] = group.value
            else:
                self._add(name, Term(self._path + name, value, "input"))

    def give(self, name: str, value: Any, **about: Any) -> Term:
        """An input that is not in the request, or a column of them. `about` sets its title, source and so on."""
        table = self.table if isinstance(value, Series | list) else None
        return self._add(name, Term(self._path + name, value, "input", table=table, **about))

    def freeze(self, *names: str) -> None:
        """Marks inputs that a workbook cannot follow, such as one that sets the number of rows."""
        for name in names:
            self._named[name].kind = "fixed"

    def term(self, name: str) -> Term:
        term = self._named.get(name)
        if term is None or (name in self.values and self.values[name] is not term.value):  # set straight in `values`
            term = self._add(name, Term(self._path + name, self.values[name], "fixed"))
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
    ) -> Fraction | Any:
        """Work out `formula`, show it at `places`, and return the unrounded value, which later steps use.

        It is null, with a reason, if one of the conditions in `unless` is true or if it needs a null.
        """
        parsed = parse(formula)
        if name in self.shown or name in parsed.names:
            raise ValueError(f"The step {name} would overwrite a value that the workings show.")
        conditions = tuple(map(parse, unless)) if unless else ()
        operands = {each: self.term(each) for part in (parsed, *conditions) for each in part.names}
        term = Term(self._path + name, None, "step", parsed, operands, conditions, places, words)
        term.value, term.reason = _outcome(parsed, operands, unless)
        return self._record(name, term, listed).value

    def step_unless(self, reason: str | None, name: str, formula: str, places: int = 2) -> Fraction | None:
        """A step, or a null if there is a reason for one. A workbook cannot follow that choice, as it can `unless`."""
        if not reason:
            return self.step(name, formula, places)
        self.omit(name, parse(formula).words, reason)
        return None

    def total(self, name: str, words: str, addends: Sequence[Term | Exact], places: int = 2) -> Fraction:
        """A step that adds up a short list, such as one figure for each month. Nulls are left out."""
        self.use(addends=[each if isinstance(each, Term) else Term("", each, "fixed") for each in addends])
        return self.step(name, "sum(addends)", places, words=words)

    def state(self, name: str, words: str, value: Exact, places: int = 2) -> None:
        """Show a value that no formula gives, such as the outcome of random draws."""
        self._record(name, Term(self._path + name, value, "fixed", places=places, words=words))

    def omit(self, name: str, words: str, reason: str) -> None:
        """Leave a figure null, and say why."""
        self._record(name, Term(self._path + name, None, "fixed", words=words, reason=reason))

    def shown_as(self, figures: type[Group], /, **others: Any) -> Group:
        """The rounded steps that a TypedDict of figures names, with `others` for those that are no steps."""
        found = self.shown | others
        return cast(Group, {name: found[name] for name in figures.__annotations__ if name in found})

    def report(self, path: str, term: Term) -> Any:
        """The rounded value of a term that is a figure at another path than its own, here below this section's."""
        self.figures[self._path + path] = term
        return term.shown

    def rows(self, path: str, **columns: Term) -> list[Any]:
        """Columns as the rows of the figure at `path`, each a dictionary."""
        self.figures |= {f"{self._path}{path}.*.{key}": term for key, term in columns.items()}
        cells = [term.value.shown(term.places) if term.places else _whole(term.value) for term in columns.values()]
        return [dict(zip(columns, row, strict=True)) for row in zip(*cells, strict=True)]

    def workings(self) -> list[Step]:
        """Written out only on request, since a batch has no use for them."""
        return [explained(name, term) for name, term in self._listed]

    def _add(self, name: str, term: Term) -> Term:
        self._named[name], self.values[name] = term, term.value
        self.terms.append(term)
        return term

    def _record(self, name: str, term: Term, listed: bool = True) -> Term:
        self._add(name, term)
        if type(term.value) is Series:
            term.table = self.table
        else:
            self.shown[name] = term.shown
        if term.value is None:
            del self.values[name]
        if listed and self.listed_as is not None and type(term.value) not in (str, bool):
            self._listed.append((self.listed_as + name, term))
            if term.reason:
                self.missing[self.listed_as + name] = term.reason
        return term


def _outcome(formula: Formula, operands: Mapping[str, Term], unless: Mapping[str, str]) -> tuple[Any, str | None]:
    """A step's value, or None and the reason."""
    values = {name: operand.value for name, operand in operands.items()}
    for text in unless:
        condition = parse(text)
        if reason := _lack(condition, operands) or (unless[text] if condition.value(values) else None):
            return None, reason
    if formula.choice:
        formula = branch_taken(formula, values)
    if reason := _lack(formula, operands):
        return None, reason
    value = formula.value(values)
    return Fraction(value) if type(value) is int else value, "There is no such value." if value is None else None


def _lack(formula: Formula, operands: Mapping[str, Term]) -> str | None:
    for name in formula.needs:
        if operands[name].value is None:
            return operands[name].reason or f"There is no {name}."
    return None


def _whole(column: Series) -> list[int]:
    return list(map(int, column.shown(0)))
