"""What the talk, the marker and the web edition read from a cell."""

import re
from typing import Any

from rbf_lab.languages.catalogue import in_any_language
from rbf_lab.languages.cells import FIGURE

WIDGET = "application/vnd.jupyter.widget-view+json"
GIVEN = "application/vnd.rbf-lab.given+json"
"""A reply's data for marking: {"call": ..., "id": ..., "given": ...}. A blank is null."""


def has_tag(cell: dict[str, Any], tag: str) -> bool:
    """In either letter case."""
    return tag in map(str.lower, cell["metadata"].get("tags", []))


def heading(source: str) -> str:
    """Its first line if that is a comment, as in "# Figure: Three spreads", or else its figure."""
    comment = re.match(rf"\s*#+ *{in_any_language(FIGURE)}?(.*)", source, re.I)
    return comment[1].strip() if comment else figure_name(source).replace("_", " ")


def figure_name(source: str) -> str:
    """The name of the function that draws its live figure, if it has one."""
    function = re.search(r"^def (\w+)", source.partition("@live(")[2], re.M)
    return function[1] if function else ""
