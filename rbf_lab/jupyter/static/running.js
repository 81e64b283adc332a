// Runs a lesson one cell at a time: the page stays where it is, the first slider answers while the
// rest run, and yesterday's pictures stay until today's replace them.

import { codeCells } from "./notebook.js";

const LONG = 5000; // milliseconds before a wait is reported

// `afresh` asks for a new kernel. `onSlow` is told when a long wait begins and ends.
export async function runCells(panel, afresh, onSlow) {
  const session = panel.sessionContext;
  const cells = codeCells(panel); // not those that a reload from the disk may put in their place
  async function watched(promise) {
    const timer = setTimeout(onSlow, LONG, true);
    return promise.finally(() => (clearTimeout(timer), onSlow(false)));
  }

  panel.node.setAttribute("aria-busy", true);
  try {
    await session.ready;
    if (session.session?.kernel?.status === "dead") await session.shutdown();
    if (!session.session?.kernel) await session.changeKernel({ name: session.kernelPreference.name || "python3" });
    else if (afresh) await session.restartKernel();
    await watched(session.session.kernel.info);
    for (const cell of cells) {
      if (!cell.isDisposed && !(await watched(runCell(cell, session)))) return;
    }
  } finally {
    panel.node.setAttribute("aria-busy", false);
  }
}

// Resolves to whether the kernel is still there.
async function runCell(cell, session) {
  const { style, offsetHeight } = cell.outputArea.node;
  style.minHeight = `${offsetHeight}px`; // or the text below would jump up and down
  try {
    // The tag spares what the student has queued meanwhile; errors.py reads the other mark.
    await cell.constructor.execute(cell, session, { tags: ["raises-exception"], rbf_lab_opening: true });
    return !!session.session?.kernel;
  } catch {
    return cell.isDisposed || cell.model.executionState === "running"; // the student deleted or ran it
  } finally {
    setTimeout(() => (style.minHeight = ""), 1000);
  }
}
