"""From arrays with names, such as MATLAB's variables, to a table."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from rbf_core import Array
from rbf_lab.datasets.data import FEWEST_ROWS
from rbf_lab.datasets.reading.cells import spell
from rbf_lab.datasets.reading.choices import Choices, ask, listed
from rbf_lab.datasets.reading.layout import lies_across
from rbf_lab.datasets.reading.table import Table, brief, check_size, left_out
from rbf_lab.languages.catalogue import _

PAIRS = [("P", "T"), ("p", "t"), ("X", "T"), ("x", "t"), ("X", "Y"), ("x", "y"), ("X", "y")]


def usual_pairs(names: Collection[str]) -> Iterator[tuple[str, str]]:
    """Inputs and targets that have the names which MATLAB's examples give them."""
    surface = {"z", "Z"} & set(names)
    return (p for p in PAIRS if set(p) <= set(names) and not (surface and p[1] in "Yy"))


def from_variables(
    variables: dict[str, Array], others: Sequence[str], choices: Choices, *, in_order: bool
) -> Table:
    """Arrays of the same length become columns. `others` names what could not be read.

    `in_order` says that the user set their order, so that the last can be taken as the target.
    """
    arrays = {name: array for name, array in variables.items() if array.size > 1}
    if not arrays:
        raise ValueError(_("No vector or matrix of numbers was found. Give two, named P and T."))
    stems = {name.split("(")[0] for name in listed(choices.target)}
    stated = [n for n in arrays if n in stems] or [
        n for n in arrays if n.lower() in map(str.lower, stems)
    ]
    pairs = [p for p in usual_pairs(arrays) if not stated or stated[0] in p]
    pair = next((p for p in pairs if _lengths(arrays[p[0]]) & _lengths(arrays[p[1]])), None)
    if pairs and not pair:
        raise _differ({name: arrays[name] for name in pairs[0]})
    deciding = {name: arrays[name] for name in pair} if pair else arrays
    count = _count(deciding, arrays[stated[0]] if stated else None, choices)
    check_size(rows=count)
    chosen = [name for name, array in arrays.items() if count in array.shape]
    target = stated[0] if stated else _target(arrays, chosen, pair, in_order)

    parts, notes = {}, []
    guide = arrays[target or chosen[-1]]
    for name in chosen:
        array = arrays[name]
        across = array.shape[1] == count
        if across and len(array) == count:  # a square matrix lies the same way as the target
            across = choices.samples == "columns" if choices.samples else len(guide) < count
        lines = (array if across else array.T).tolist()
        names = [name] if len(lines) == 1 else [f"{name}({k + 1})" for k in range(len(lines))]
        parts[name] = {part: [*map(spell, line)] for part, line in zip(names, lines)}
        if len(lines) > 1:
            notes.append(
                _("Each column of {name} was read as one sample.", name=name)
                if across
                else _("Each row of {name} was read as one sample.", name=name)
            )
    notes += left_out(_("other variables"), [n for n in [*variables, *others] if n not in chosen])
    columns = {name: cells for part in parts.values() for name, cells in part.items()}
    return Table(
        [*columns], [*columns.values()], "sample", range(1, count + 1), notes,
        has_header=False, point=".",
        inputs=[name for variable in pair for name in parts[variable]] if pair else None,
        targets=[*parts[target]] if target and len(chosen) > 1 else None,
    )  # fmt: skip


def _lengths(array: Array) -> set[int]:
    """How many samples an array may hold. Two or three long rows are variables, not samples."""
    return {n for n in array.shape if n > 3 or n == max(array.shape)}


def _differ(arrays: dict[str, Array]) -> ValueError:
    sizes = [
        _("{name} is {rows} x {columns}", name=name, rows=len(array), columns=array.shape[1])
        for name, array in arrays.items()
    ]
    return ValueError(
        _("The lengths differ: {names}. Give one target for each input.", names=brief(sizes))
    )


def _count(arrays: dict[str, Array], target: Array | None, choices: Choices) -> int:
    """The number of samples: the length that most arrays share."""
    shared = Counter(n for array in arrays.values() for n in _lengths(array))
    allowed = shared if target is None else _lengths(target)
    most = max(shared[n] for n in allowed)
    counts = [n for n in allowed if shared[n] == most]
    largest = max(arrays.values(), key=lambda array: array.size) if target is None else target
    if most == 1 < len(arrays) and min(largest.shape) == 1:
        raise _differ(arrays)
    if most > 1 and len(counts) == 1:
        return counts[0]
    vectors = [
        (name, a.size) for name, a in arrays.items() if min(a.shape) == 1 and a.size in counts
    ]
    if most > 1 and vectors and not choices.samples:
        readings = [
            (name, _("that is the target of {size:,} samples", size=size)) for name, size in vectors
        ]
        raise ask(_("The arrays can be paired in more than one way."), "target", readings)
    rows, columns = largest.shape
    return columns if rows == 1 or (columns > 1 and lies_across(largest.shape, choices)) else rows


def _target(
    arrays: dict[str, Array], chosen: list[str], pair: tuple[str, str] | None, in_order: bool
) -> str | None:
    """The array to predict; None if one matrix holds everything."""
    if len(chosen) == 1:
        return None
    if pair:  # beside x and y, t may be the time
        options = [second for first, second in usual_pairs(chosen) if first == pair[0]]
        x, t = (arrays[name] for name in pair)
        if _is_ruler(t) and min(x.shape) == 1 and not _is_ruler(x):
            options.append(pair[0])  # a signal x(t)
    else:
        options = [name for name in chosen if min(arrays[name].shape) == 1] or chosen
        if in_order or "".join(sorted(chosen)).lower() == "xyz":
            options = options[-1:] if in_order else [max(options, key=str.lower)]
    if len(options) > 1:
        readings = [(name, _("{name} is to be predicted", name=name)) for name in options[:8]]
        raise ask(_("More than one array could be the target."), "target", readings)
    return options[0]


def _is_ruler(array: Array) -> bool:
    """Whether this is a long vector that goes up in equal steps."""
    if array.dtype.kind not in "iuf" or min(array.shape) > 1 or array.size < FEWEST_ROWS:
        return False
    steps = np.diff(array.ravel().astype(float))
    return bool(steps[0] > 0 and np.allclose(steps, steps[0], atol=0))
