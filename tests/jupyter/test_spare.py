import asyncio
from concurrent.futures import ThreadPoolExecutor

from rbf_lab.jupyter.spare import Kernels


def test_the_server_can_stop_while_a_kernel_is_starting(tmp_path):
    async def stop_early():
        kernels = Kernels(root_dir=str(tmp_path), connection_dir=str(tmp_path))
        starting = asyncio.create_task(kernels.start_kernel())
        await asyncio.sleep(0)
        assert kernels.list_kernel_ids() == []
        await kernels.shutdown_all(now=True)
        await starting
        return kernels.list_kernel_ids()

    with ThreadPoolExecutor() as other:  # Playwright may have a loop running in this thread
        assert other.submit(asyncio.run, stop_early()).result() == []
    assert list(tmp_path.glob("kernel-*.json")) == []
