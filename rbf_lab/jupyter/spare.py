"""Keep one kernel ready: most of a lesson's wait is for Python to start, and for its imports."""

import asyncio
from typing import Any

from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.services.sessions.sessionmanager import SessionManager
from tornado.ioloop import IOLoop

# Libraries alone, and under no name: the notebook that gets this kernel may not be a lesson.
_IMPORTS = "[*map(__import__, ['rbf_core', 'matplotlib.figure', 'anywidget'])];"
_LULL = 5  # seconds in which the lesson that took the last spare has the processor to itself


class SpareKernel(SessionManager):
    """Gives the spare to the next Python notebook in the top folder, and then starts another."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._spare: str | None = None
        IOLoop.current().add_callback(self._start_spare)

    async def _start_spare(self) -> None:
        self._spare = await self.kernel_manager.start_kernel(
            path="", kernel_name="python3", extra_arguments=["-c", _IMPORTS]
        )

    async def start_kernel_for_session(
        self,
        session_id: str,
        path: Any,
        name: Any,
        type: Any,
        kernel_name: Any,
        kernel_id: Any = None,
    ) -> str:
        if self._spare and kernel_name == "python3" and "/" not in path and not kernel_id:
            spare, self._spare = self._spare, None
            IOLoop.current().call_later(_LULL, self._start_spare)
            if spare in self.kernel_manager:  # the user may have shut it down
                return spare
        return await super().start_kernel_for_session(
            session_id, path, name, type, kernel_name, kernel_id
        )


class Kernels(AsyncMappingKernelManager):
    """Jupyter would hang if it were stopped while a kernel, such as the spare, is starting."""

    async def shutdown_all(self, now: bool = False) -> None:  # type: ignore[override]
        await asyncio.gather(*self._pending_kernels.values(), return_exceptions=True)
        await super().shutdown_all(now)
