"""Write a site into a folder, and touch no file that an earlier build did not leave there."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

_LIST = ".rbf-lab-site.json"  # {name: [fingerprints of what was written under it]}
_DRAFT = ".rbf-lab-site.part"


@contextmanager
def _writing_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = error.strerror
        raise ValueError(f"Cannot write in {folder}: {reason}. Name another folder.") from None


def check(folder: Path, names: Iterable[str]) -> None:
    """Refuse if a file with one of these names is someone's work, or if nothing can be written."""
    with _writing_in(folder):
        made = _made(folder)
        if taken := [n for n in names if (folder / n).exists() and not _is_ours(folder, n, made)]:
            raise ValueError(
                f"In {folder}, these were not made by rbf-lab web, or were changed since:\n  "
                + "\n  ".join(taken)
                + "\nNothing was written. Move them away, or name another folder."
            )
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _DRAFT).touch()
        (folder / _DRAFT).unlink()


def write(folder: Path, files: dict[str, bytes], whole: bool = True) -> None:
    """Put the files there. If they are the `whole` site, remove the rest of an earlier build."""
    check(folder, files)
    old, new = _made(folder), {name: [_fingerprint(data)] for name, data in files.items()}
    if not whole:
        new = old | new
    both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    with _writing_in(folder):
        _put(folder, _LIST, json.dumps(both).encode())  # an interrupted build can then be repeated
        for name, data in files.items():
            _put(folder, name, data)
        for name in old.keys() - new.keys():
            if _is_ours(folder, name, old):
                (folder / name).unlink()
        _put(folder, _LIST, json.dumps(new, indent=0).encode())


def pages(folder: Path) -> dict[str, str]:
    """The pages that a build wrote there, and that nobody has changed."""
    made = _made(folder)
    names = (name for name in made if name.endswith(".html") and _is_ours(folder, name, made))
    return {name: (folder / name).read_bytes().decode() for name in names}


def _made(folder: Path) -> dict[str, list[str]]:
    try:
        return {**json.loads((folder / _LIST).read_bytes())}
    except (OSError, ValueError, TypeError):  # then no file counts as ours
        return {}


def _is_ours(folder: Path, name: str, made: dict[str, list[str]]) -> bool:
    path = folder / name
    inside = path.is_file() and path.resolve().is_relative_to(folder.resolve())
    return inside and _fingerprint(path.read_bytes()) in made.get(name, [])


def _fingerprint(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _put(folder: Path, name: str, data: bytes) -> None:
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / _DRAFT).write_bytes(data)
    (folder / _DRAFT).replace(folder / name)
