"""Run a lesson in a kernel of its own, and put each figure's frames where its widget was."""

import asyncio
import os
import subprocess
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from rbf_lab.jupyter.cells import WIDGET, has_tag
from rbf_lab.languages.catalogue import language
from rbf_lab.web.sources import EDITION, LEFT_OUT, named_numbers

FIGURE = "application/vnd.rbf-lab.figure+json"
_FIRST_BYTES, _LATER_BYTES = 350_000, 1_200_000  # a reader waits only for a page's first figure
_MOST_MINUTES = 10  # for one cell
_FEW_OPTIONS = "few-options"  # the tag of a figure that is too slow to draw at many settings


async def run(name: str, notebook: NotebookNode, folder: Path, say: Callable[[str], None]) -> None:
    """Give the notebook new outputs. `say` is told of each figure."""
    number = 0
    try:
        async with _kernel(notebook, folder) as client:
            # For a notebook that does not name its own language.
            await _unseen(client, f"__import__('rbf_lab').set_language({language()!r})")
            for number, cell in enumerate(notebook.cells):
                await client.async_execute_cell(cell, number)
            budget, named = _FIRST_BYTES, named_numbers(notebook)
            for number, cell in enumerate(notebook.cells):
                for output in [] if has_tag(cell, LEFT_OUT) else [*cell.get("outputs", [])]:
                    widget = output.get("data", {}).get(WIDGET, {}).get("model_id")
                    max_bytes = 0 if has_tag(cell, _FEW_OPTIONS) else budget
                    figure = widget and await _frames(client, widget, max_bytes, named[number])
                    if figure:
                        _put(figure, output, cell.outputs)
                        budget = _LATER_BYTES
                        say(figure["name"])
    except CellExecutionError as error:
        problem = f"failed with {error.ename}: {error.evalue}"
    except CellTimeoutError:
        problem = f"took over {_MOST_MINUTES} minutes. A slow figure needs the tag {_FEW_OPTIONS}."
    except DeadKernelError:
        if (task := asyncio.current_task()) and task.cancelling():  # nbclient says so for Ctrl-C
            raise asyncio.CancelledError from None
        problem = "stopped Python."
    else:
        return
    start = notebook.cells[number].source.strip().partition("\n")[0][:60]
    raise ValueError(f"In {name}, cell {number + 1} ({start}) {problem}\nMend it, and build again.")


@asynccontextmanager
async def _kernel(notebook: NotebookNode, folder: Path) -> AsyncIterator[NotebookClient]:
    """nbclient's own set-up takes over Ctrl-C, and would then stop only one of the kernels."""
    this_python = KernelSpecManager(kernel_dirs=[])
    manager = AsyncKernelManager(kernel_spec_manager=this_python, transport_encryption="required")
    client = NotebookClient(
        notebook, manager, timeout=60 * _MOST_MINUTES, coalesce_streams=True, record_timing=False
    )
    env = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each processor has a lesson already
    try:
        await client.async_start_new_kernel(cwd=folder, env=env, stderr=subprocess.DEVNULL)
        await client.async_start_new_kernel_client()
        yield client
    finally:
        if client.kc:
            client.kc.stop_channels()
        if manager.has_kernel:
            await manager.shutdown_kernel(now=True)


async def _frames(client: NotebookClient, *arguments: Any) -> Any:
    call = f"import rbf_lab.web.frames\nrbf_lab.web.frames.export{(*arguments, EDITION['figures'])}"
    return (await _unseen(client, call))[-1].data["application/json"]


async def _unseen(client: NotebookClient, code: str) -> list[NotebookNode]:
    """The outputs of code that is no part of the lesson."""
    client.nb.cells.append(cell := new_code_cell(code))  # nbclient stores a cell by its place
    try:
        await client.async_execute_cell(cell, len(client.nb.cells) - 1)
    finally:
        client.nb.cells.pop()
    return cell.outputs


def _put(figure: Any, widget: NotebookNode, outputs: list[NotebookNode]) -> None:
    """The figure replaces its widget, its still, and what its first frame printed."""
    later = outputs[outputs.index(widget) :]
    outputs.remove(next(output for output in later if "image/png" in output.get("data", {})))
    widget.data, printed = {FIGURE: figure}, figure.pop("printed")
    for output in outputs:
        if printed and output.get("name") == "stdout":
            output.text = "".join(output.text.rsplit(printed, 1))
