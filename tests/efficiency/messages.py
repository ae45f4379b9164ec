"""Lets a test check which figures a message gives, without pinning its sentences."""

import re


def numbers_in(result):
    """Return the numbers in a result's message, in order and without its dates."""
    text = re.sub(r"\d{4}-\d\d-\d\d", "", result["message"])
    return [float(number.replace(",", "")) for number in re.findall(r"(?<![\w.])-?\d[\d,]*(?:\.\d+)?", text)]


def kinds(result):
    return {warning["code"]: warning["kind"] for warning in result["warnings"]}
