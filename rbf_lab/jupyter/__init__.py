"""RBF Lab's extension of Jupyter: lessons open live, keep the student's work, and hand in."""

from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, Any]]:
    return [{"module": "rbf_lab.jupyter.server"}]
