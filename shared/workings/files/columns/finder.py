"""The finder settles a table's columns: as the caller maps them, by their headings, or by what they hold."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import islice, product
from typing import Any

from workings.core.decision import Candidate, Clue, Decision, Evidence
from workings.core.errors import InvalidInput
from workings.core.remarks import Fix, Remarks, file_fix
from workings.core.wording import did_you_mean, key_of, listed, quoted
from workings.files.columns.header import ROWS_SAMPLED, ROWS_SEARCHED, Header, by_content, by_headings, with_sample
from workings.files.columns.vocabulary import Vocabulary, places_by_heading
from workings.files.grids import Grid

_MOST_FIXES = 5
Proposal = Candidate[dict[str, int]]  # a way to place the columns that no heading names


def by_kind(header: Header) -> list[Proposal]:
    """Propose any free place whose cells fit each missing column. Only a date is likely enough on its looks alone."""
    columns, vocabulary = header.columns, header.vocabulary
    missing = min(([name for name in names if name not in columns] for names in vocabulary.required), key=len)
    if not missing:
        dates = header.named.get(vocabulary.key, ())
        return [Candidate({vocabulary.key: at}, [Clue(Evidence.PATTERN)]) for at in dates]
    free = [at for at, cells in enumerate(header.sample) if any(cells) and at not in columns.values()]
    ways = product(*([at for at in free if header.fits(name, at)] for name in missing))
    return [Candidate(dict(zip(missing, way, strict=True))) for way in islice(ways, 50) if len(set(way)) == len(way)]


def find_header(
    grid: Grid,
    vocabularies: Sequence[Vocabulary],
    chosen: Mapping[Any, str | int] | None,
    remarks: Remarks,
    propose: Callable[[Header], Iterable[Proposal]] = by_kind,
) -> Header:
    """Return a table's header in the first vocabulary that it fits, or in the last if only its cells can tell.

    `chosen` is the caller's mapping of columns to headings or numbers. Raise `NoHeader` if the columns stay unknown.
    """
    chosen = chosen or {}
    headings = {name: place for name, place in chosen.items() if isinstance(place, str)}
    if header := by_headings(grid, vocabularies, headings) or (headings and by_headings(grid, vocabularies)):
        return _as_chosen(grid, header, chosen)
    guesses = list(by_content(grid, vocabularies[-1]))
    if not guesses or not {*map(key_of, headings.values())} <= {*map(key_of, guesses[0].cells)}:
        guesses = [_likeliest_row(grid, vocabularies[-1], chosen)]
    proposals: list[Proposal] = []
    for guess in guesses:
        header = _as_chosen(grid, guess, chosen)
        rests_on_caller = any(name in chosen for names in header.vocabulary.required for name in names)
        if rests_on_caller and header.vocabulary.is_met_by(header.columns):
            return header
        proposals = [replace(each, fix=_fix(grid, header, each.value)) for each in propose(header)] or proposals
        if proposals and (settled := _settled(grid, header, Decision(proposals), remarks)):
            return settled
    raise _unknown(grid, guesses[0], proposals)


class NoHeader(InvalidInput):
    """A grid is no table that the vocabularies know. It may be some other sheet of a workbook."""


def _settled(grid: Grid, header: Header, decision: Decision[dict[str, int]], remarks: Remarks) -> Header | None:
    header = header.with_columns(decision.choice)
    best = min((clue.evidence for clue in decision.chosen.clues if clue.supports), default=Evidence.DEFAULT)
    message = f"{grid.name} has no known header, so it was read with {header.described()}{decision.because}."
    if best == Evidence.ARITHMETIC:
        remarks.note(message)
    elif best != Evidence.CALLER:
        if decision.evidence in (None, Evidence.DEFAULT):
            return None
        fixes = [each.fix for each in (decision.chosen, *decision.others) if each.fix]
        remarks.warn("columns_guessed", message, fixes[:_MOST_FIXES], "assumed")
    return replace(header, is_guess=best != Evidence.CALLER)


def _likeliest_row(grid: Grid, vocabulary: Vocabulary, chosen: Mapping[str, str | int]) -> Header:
    """Return as the header the row with the most chosen or known headings, or no row if columns go by number."""
    wanted = {key_of(place) for place in chosen.values() if isinstance(place, str)}
    top = [places_by_heading(cells) for cells in grid.rows[:ROWS_SEARCHED]]
    found = [len(wanted & places.keys()) if wanted else len(vocabulary.named_among(places)) for places in top]
    at = found.index(max(found)) if any(found) else max(range(len(top)), key=lambda at: len(grid.rows[at]))
    row, cells = (0, []) if chosen and not wanted and not any(found) else (at + 1, grid.rows[at])
    named = vocabulary.named_among(places_by_heading(cells))
    cells = cells + [""] * (max(map(len, grid.rows)) - len(cells))
    return with_sample(vocabulary, row, cells, named, grid.rows[row : row + ROWS_SAMPLED])


def _as_chosen(grid: Grid, header: Header, chosen: Mapping[str, str | int]) -> Header:
    places = {key_of(cell) or cell: at for at, cell in reversed(list(enumerate(header.cells)))}
    columns = {}
    for name, place in chosen.items():
        at = places.get(key_of(place) or place) if isinstance(place, str) else place - 1
        if at is None:
            hint = did_you_mean(str(place), header.cells)
            raise grid.refusal(f"no column has the heading {quoted(str(place))}.{hint}")
        if at >= len(header.cells):
            raise grid.refusal(f"there is no column {place}, since there are only {len(header.cells)} columns.")
        columns[name] = at
    return header.with_columns(columns)


def _fix(grid: Grid, header: Header, columns: Mapping[str, int]) -> Fix:
    key = header.vocabulary.key
    known = {key: header.columns[key]} if key in header.columns else {}
    return file_fix(grid.name, f"Read {header.described(columns)}", columns=header.as_option({**known, **columns}))


def _unknown(grid: Grid, header: Header, proposals: Sequence[Proposal]) -> NoHeader:
    vocabulary = header.vocabulary
    needed = listed([vocabulary.columns[name].title or name for name in vocabulary.required[0]])
    cells = header.cells if any(header.cells) else max(grid.rows[:ROWS_SEARCHED], key=len)
    seen = listed([quoted(cell) for cell in cells if cell]) or "nothing"
    ranked = [(decision := Decision(proposals)).chosen, *decision.others] if proposals else []
    fixes = [each.fix._replace(suggested=bool(each.clues) and not at) for at, each in enumerate(ranked) if each.fix]
    reason = f"no header in its first {ROWS_SEARCHED} rows names {needed}. The likeliest has {seen}."
    refusal = grid.refusal(f"{reason} Say which columns they are.", fixes=fixes[:_MOST_FIXES])
    return NoHeader.of(refusal.faults, code=refusal.code)
