"""Thirty kernels that have run lesson 05, each moving its first slider once a second.

A frame's time runs from the slider's message to the picture's, so it leaves out the browsers,
which in a class are on other machines. Each kernel has one BLAS thread, as the hub recipe sets.
"""

import asyncio
import os
import random
import subprocess
import time
from typing import Any

import numpy as np
import psutil
from jupyter_client.manager import start_new_async_kernel

from benchmarks.table import heading, row
from rbf_lab.course import shipped

STUDENTS, MOVES = 30, 40
CELLS = shipped()["05_over_and_underfitting.ipynb"]["cells"]
LESSON = "\n".join("".join(cell["source"]) for cell in CELLS if cell["cell_type"] == "code")
ASK = {"slider": "fit_and_errors.controls['spread'].slider.model_id"}


async def student(client: Any, slider: str, seed: int) -> list[float]:
    rng, times = random.Random(seed), []
    await asyncio.sleep(rng.random())
    for index in rng.sample([i for i in range(81) if i != 40], MOVES):
        start, state = time.perf_counter(), {"method": "update", "state": {"index": index}}
        client.shell_channel.send(
            client.session.msg("comm_msg", {"comm_id": slider, "data": state})
        )
        while True:
            content = (await client.get_iopub_msg(timeout=60))["content"]
            if "moving" in content.get("data", {}).get("state", {}):
                break
        times.append(time.perf_counter() - start)
        await asyncio.sleep(1 - times[-1])
    return times


async def lab() -> None:
    env, kernels, sliders = os.environ | {"OMP_NUM_THREADS": "1"}, [], []
    try:
        for _ in range(STUDENTS):
            kernels.append(await start_new_async_kernel(env=env, stderr=subprocess.DEVNULL))
            reply = await kernels[-1][1].execute_interactive(
                LESSON, user_expressions=ASK, output_hook=lambda _: None
            )
            told = reply["content"]["user_expressions"]["slider"]["data"]["text/plain"]
            sliders.append(told.strip("'"))
        moving = (student(client, sliders[i], i) for i, (_, client) in enumerate(kernels))
        frames = 1000 * np.percentile(await asyncio.gather(*moving), [50, 95])
        memory = max(process.memory_info().rss for process in psutil.Process().children()) / 1e6
        heading("Students", "Median frame (ms)", "95th percentile (ms)", "Largest kernel (MB)")
        row(STUDENTS, *(f"{value:.0f}" for value in (*frames, memory)))
    finally:
        for manager, client in kernels:
            client.stop_channels()
            await manager.shutdown_kernel(now=True)


def main() -> None:
    asyncio.run(lab())
