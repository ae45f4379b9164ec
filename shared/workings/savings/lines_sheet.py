from workings.savings.calculators._lines import UNCATEGORIZED, LineColumns, give_key, give_lines, terms_of

__all__ = ["UNCATEGORIZED", "LineColumns", "give_key", "give_lines", "terms_of"]
