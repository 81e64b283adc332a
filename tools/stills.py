"""Run the lessons and keep their still pictures: python -m tools.stills [NOTEBOOK ...]"""

import base64
import io
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from rbf_lab.figures.memory import KEY


def refresh(path: Path) -> None:
    """Replace a notebook's outputs, leaving out all that needs a running kernel."""
    notebook = nbformat.read(path, 4)
    metadata = notebook.metadata.copy()
    NotebookClient(notebook, record_timing=False, store_widget_state=False).execute()
    notebook.metadata = metadata
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.metadata.pop(KEY, None)  # a lesson starts where its code says
            cell.outputs = [_lighter(o) for o in cell.outputs if "widget-view" not in str(o)]
    nbformat.write(notebook, path)


def _lighter(output: nbformat.NotebookNode) -> nbformat.NotebookNode:
    """A palette makes a picture a third of the size."""
    if png := output.get("data", {}).get("image/png"):
        picture, small = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
        picture.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(small, "png")
        output.data["image/png"] = base64.b64encode(small.getvalue()).decode()
    return output


if __name__ == "__main__":
    lessons = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))
    for path in [*map(Path, sys.argv[1:])] or lessons:
        refresh(path)
        print(path.name)
