"""Find the table among a page's rows: titles above, a header, the data, and remarks around."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from rbf_lab.datasets.reading.cells import is_gap, is_value
from rbf_lab.datasets.reading.choices import Choices, ask
from rbf_lab.datasets.reading.header import is_pandas_header, may_be_names, named, names_above
from rbf_lab.datasets.reading.table import Table, brief, check_size, left_out, place
from rbf_lab.languages.catalogue import _

Rows = dict[int, list[str]]  # by line number; no empty rows, and no empty cells at a row's end

NO_WORD = re.compile(r"\W*\d")


def trimmed(row: Sequence[str]) -> list[str]:
    """The cells without the spaces around them, and without the empty ones at the end."""
    cells = [cell.strip() for cell in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def lies_across(shape: Sequence[int], choices: Choices) -> bool:
    """Whether a block without a header has its samples in columns, as MATLAB has them."""
    lines, length = shape
    if choices.samples:
        return choices.samples == "columns"
    if length > lines > 3:
        readings = [
            (
                "rows",
                _("these are {lines:,} samples of {length:,} values", lines=lines, length=length),
            ),
            (
                "columns",
                _(
                    "they are {length:,} samples of {lines:,} values, as in MATLAB",
                    length=length,
                    lines=lines,
                ),
            ),
        ]
        raise ask(
            _("The data has {lines:,} rows and {length:,} columns.", lines=lines, length=length),
            "samples",
            readings,
        )
    return length > max(lines, 2)


def find_table(
    rows: Rows, unit: str, notes: Sequence[str], choices: Choices, *, spaced: bool = False
) -> Table:
    """The table in these rows. With `spaced`, they were cut at spaces, so titles have cells too."""
    check_size(cells=len(rows) * max(map(len, rows.values()), default=0))
    rows, beside = without_side_notes(rows)
    above, body, below = split_page(rows)
    filled = Counter(j for n in body for j, cell in enumerate(rows[n]) if cell)
    used = sorted(j for j in filled if 2 * filled[j] >= min(len(body), max(filled.values())))
    notes = [*notes, *left_out(_("cells beside the table"), beside)]

    def around(*kept: int) -> list[str]:
        lines = (n for n in above + below if n not in kept)
        texts = [f"{place(unit, n)} ({' '.join(rows[n]).strip()[:30]!r})" for n in lines]
        return [*notes, *left_out(_("text above or below the table"), texts)]

    top, header = 0, list[str]()
    if above and choices.header is not False and choices.samples != "columns":
        near = above[-2:] if above[-1] - 1 in above else above[-1:]
        up, header = names_above([rows[n] for n in near], used[-1] + 1, spaced)
        top = above[-up] if up else 0
    is_names = choices.header if choices.header is not None else is_pandas_header(rows[body[0]])
    if is_names and not header and len(body) > 1 and choices.samples != "columns":
        top, header = body[0], rows[body.pop(0)]
    if not header:
        numbers = all(is_value(cell) or is_gap(cell) for cell in rows[body[0]][used[0] + 1 :])
        if (numbers or choices.samples) and lies_across((len(body), len(used)), choices):
            whole = [n for n in above + below if len(rows[n]) == used[-1] + 1]  # class labels
            lines = [rows[n][used[0] :] for n in sorted(body + whole)]
            return turned(lines, around(*whole))
        if choices.header is None and may_be_names([rows[n] for n in body[:200]]):
            doubt = _(
                "The first row, {names}, is unlike the others.", names=brief(rows[body[0]], 5)
            )
            if len(used) > len(body):
                doubt += " " + _('(If each column is a sample, add samples="columns".)')
            raise ask(
                doubt, "header", [(True, _("it names the columns")), (False, _("it is a sample"))]
            )

    used = sorted({*used, *(j for j, name in enumerate(header) if name)})
    if stray := filled.keys() - set(used):
        n, j = next((n, j) for n in body for j, c in enumerate(rows[n]) if c and j in stray)
        raise ValueError(
            _(
                "In {place}, {text!r} is outside the table's columns. Delete it, or give its "
                "column a name.",
                place=place(unit, n),
                text=rows[n][j][:60],
            )
        )
    if header and not all(j < len(header) and header[j] for j in used[1:]):
        raise ValueError(
            _(
                "The header in {place} names {count} columns, but the data has {other_count}. "
                "Name every column. Numbers like 0,5 need ; between the columns.",
                place=place(unit, top),
                count=sum(map(bool, header)),
                other_count=len(used),
            )
        )
    grid = list(zip_longest(header, *(rows[n] for n in body), fillvalue=""))
    return named([grid[j][0] for j in used], [grid[j][1:] for j in used], unit, body, around(top))


def without_side_notes(rows: Rows) -> tuple[Rows, list[str]]:
    """The rows without what stands, in only some of them, to the right of an empty column."""
    filled = Counter(j for row in rows.values() for j, cell in enumerate(row) if cell)
    most = max(filled.values(), default=0)
    edge = max((j for j in filled if filled[j] >= 0.75 * most), default=0)
    while edge in filled:
        edge += 1
    beside = [repr(cell[:30]) for row in rows.values() for cell in row[edge:] if cell]
    if beside:
        rows = {n: cells for n, row in rows.items() if (cells := trimmed(row[:edge]))}
    return rows, beside


def split_page(rows: Rows) -> tuple[list[int], list[int], list[int]]:
    """The line numbers above the data, of the data, and below it."""
    lines = list(rows)
    sample = [rows[n] for n in lines[:: len(lines) // 500 + 1]]
    counts = Counter(j for row in sample for j, cell in enumerate(row) if is_value(cell))
    numeric = {j for j in counts if 2 * counts[j] > max(counts.values())}
    if not numeric:
        raise ValueError(
            _(
                "No rows of numbers were found. Write plain numbers such as -12.5, one sample on "
                "each line, with commas, semicolons, tabs or spaces between the columns."
            )
        )

    def is_data(n: int) -> bool:
        cells = [cell for j, cell in enumerate(rows[n]) if j in numeric and not is_gap(cell)]
        return any(map(is_value, cells)) and bool(re.search(r"\d", cells[0]))

    def is_sample(n: int) -> bool:  # also one with a gap or a typing error, but not a remark
        cells = [cell for j, cell in enumerate(rows[n]) if j in numeric]
        return is_data(n) or (
            len(cells) == len(numeric) and all(NO_WORD.match(c) or is_gap(c) for c in cells)
        )

    full = (i for i, n in enumerate(lines) if is_data(n) and len(rows[n]) > max(numeric))
    start, end = next(full, 0), len(lines)
    while start and is_sample(lines[start - 1]):
        start -= 1
    while end > start + 1 and not is_sample(lines[end - 1]):
        end -= 1
    return lines[:start], lines[start:end], lines[end:]


def turned(rows: list[list[str]], notes: list[str]) -> Table:
    """MATLAB's layout: one variable on each line, perhaps after its name."""
    numeric = [row for row in rows if any(map(is_value, row[1:3]))]
    has_names = not any(is_value(row[0]) or is_gap(row[0]) for row in numeric)
    names = [row.pop(0) if has_names else "" for row in rows]
    count = max(map(len, rows))
    notes.append(_('The rows were read as columns. If each is a sample, add samples="rows".'))
    columns = [row + [""] * (count - len(row)) for row in rows]
    return named(names, columns, "sample", range(1, count + 1), notes)
