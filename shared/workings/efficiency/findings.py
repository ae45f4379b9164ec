"""The names that `figure_remarks` replaces, until their importers have moved."""

from workings.efficiency.figure_remarks import DatedRemark as Finding
from workings.efficiency.figure_remarks import FigureCheck as Proof
from workings.efficiency.figure_remarks import FigureWarning as Caveat
from workings.efficiency.figure_remarks import report_remarks as report_findings

__all__ = ["Caveat", "Finding", "Proof", "report_findings"]
