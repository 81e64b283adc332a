"""Remark on what shows only when hand-ins are compared."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from statistics import multimode

from rbf_lab.marking.marks import Marks


def compare(rows: list[Marks]) -> None:
    """Add remarks on copies, second hand-ins, shared tasks and deleted questions."""
    marked = [row for row in rows if row.columns]
    _twins(marked, "the same file as", lambda row: row.digest)
    different = [*{row.digest: row for row in marked}.values()]
    _twins(different, "also handed in as", lambda row: (row.name.casefold(), row.notebook))
    students = {(row.name.casefold(), row.columns["task"]): row for row in different}
    with_task = [row for (_, task), row in students.items() if task]
    _twins(with_task, "the same task as", lambda row: row.columns["task"])
    for group in _groups(marked, lambda row: row.notebook):
        usual = max(multimode(frozenset(row.asked) for row in group), key=len)
        for row in group:
            if usual > set(row.asked):  # another edition has other questions too
                lacking = ", ".join(sorted(usual.difference(row.asked)))
                row.remarks.append(f"lacks what others have: {lacking}")


def _twins(rows: list[Marks], remark: str, key: Callable[[Marks], Hashable]) -> None:
    for group in _groups(rows, key):
        more = f" and {len(group) - 2} more" if len(group) > 2 else ""
        for row in group if len(group) > 1 else []:
            other = group[1] if row is group[0] else group[0]
            row.remarks.append(f"{remark} {other.file.as_posix()}{more}")


def _groups(rows: list[Marks], key: Callable[[Marks], Hashable]) -> Iterable[list[Marks]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups.values()
