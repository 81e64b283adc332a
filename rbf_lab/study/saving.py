"""Write the results to files, and read a saved model."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from rbf_core import Network
from rbf_lab.errors import check_path
from rbf_lab.languages.catalogue import _
from rbf_lab.study.inputs import Inputs

FORMAT, VERSION = "RBF Lab model", 1
_STATISTICS = ("mean", "std", "low", "high")
_NETWORK = ("centers", "spread", "weights", "output_bias")


def write_new(path: str | Path, content: bytes) -> None:
    """Write a file, unless that would replace something else."""
    path = Path(check_path(path)).expanduser()
    try:
        if not path.exists():
            path.write_bytes(content)
        elif path.read_bytes() != content:
            raise ValueError(
                _(
                    "{name} is there already, and holds something else. It was not replaced. "
                    "Choose another name, or delete that file.",
                    name=path.name,
                )
            )
    except OSError as error:
        raise ValueError(
            _(
                "{path} cannot be written ({reason}). Choose another place.",
                path=path,
                reason=error.strerror,
            )
        ) from None
    print(_("Saved as {name}", name=path.name))


def write_model(path: str | Path, parts: dict[str, Any]) -> None:
    """Save a model's fields as JSON."""
    network = {name: getattr(parts["network"], name) for name in _NETWORK}
    saved = {"format": FORMAT, "version": VERSION} | parts
    saved |= {"inputs": vars(parts["inputs"]), "network": network}
    text = json.dumps(saved, ensure_ascii=False, default=lambda array: array.tolist())
    write_new(path, f"{text}\n".encode())


def read_model(path: str | Path) -> dict[str, Any]:
    """The fields of a saved model."""
    path = Path(check_path(path)).expanduser()
    try:
        saved = json.loads(path.read_bytes())
        if saved["format"] == FORMAT and saved["version"] == VERSION:
            return _fields(saved)
        is_newer = saved["format"] == FORMAT and saved["version"] > VERSION
    except OSError as error:
        raise ValueError(
            _(
                "{path} cannot be opened ({reason}). Check its name.",
                path=path.absolute(),
                reason=error.strerror,
            )
        ) from None
    except (ValueError, LookupError, TypeError):
        is_newer = False
    if is_newer:
        raise ValueError(
            _("{name} was saved by a newer RBF Lab. Upgrade to open it.", name=path.name)
        )
    raise ValueError(
        _("{name} is damaged, or is not a model. Give a file from model.save.", name=path.name)
    )


def _fields(saved: dict[str, Any]) -> dict[str, Any]:
    about, classes = saved["inputs"], saved["classes"]
    names = tuple(about["names"])
    statistics = (np.array(about[name], float).reshape(len(names)) for name in _STATISTICS)
    return {
        "method": saved["method"],
        "ridge": saved["ridge"],
        "inputs": Inputs(names, about["day_zero"], *statistics),
        "target_names": tuple(saved["target_names"]),
        "network": Network(*(saved["network"][name] for name in _NETWORK)),
        "classes": None if classes is None else np.array(classes),
    }
