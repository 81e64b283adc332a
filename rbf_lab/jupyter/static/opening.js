// Runs the user's own lesson when it opens, and says why whenever it is not live.

import { makeBanner } from "./banner.js";
import { codeCells, dropWidgets, hasWidget, isAsleep, isOurs, lostItsData, records } from "./notebook.js";
import { runCells } from "./running.js";

export async function openLive(lesson) {
  const { lab, panel, request, _ } = lesson;
  const FOREIGN = _("This notebook may be someone else's, so its code has not run. Run it only if you trust its author.");
  const ASLEEP = _("Some figures cannot move now. Run the lesson, and they come back as you left them.");
  const ELSEWHERE = _("This lesson is now running in another browser tab. Work in one of the two, and close the other.");
  const SLOW = _("A cell is still running. It shows [*].");
  const CUT_OFF = _("RBF Lab has stopped, so the figures cannot move and nothing is saved. Start it again, then come back to this tab: it will save your work.");
  const { context, sessionContext: session } = panel;
  const say = makeBanner(lesson);
  const state = { foreign: false, slow: false, elsewhere: false, cutOff: false };

  function review(news) {
    Object.assign(state, news);
    if (panel.isDisposed) return;
    if (state.cutOff) say(CUT_OFF);
    else if (state.foreign) say(FOREIGN, { [_("Run it")]: runAfresh, [_("It is mine")]: () => owner("PUT").then(runAfresh) });
    else if (state.slow) say(SLOW, { [_("Stop that cell")]: () => session.session?.kernel?.interrupt() });
    else if (lesson.running || !lesson.run || !codeCells(panel).some(isAsleep)) say();
    else say(state.elsewhere ? ELSEWHERE : ASLEEP, { [_("Run the lesson")]: () => run() });
  }
  async function owner(method) {
    const cells = codeCells(panel).map(({ model }) => ({ cell_type: "code", source: model.sharedModel.source }));
    const body = JSON.stringify({ cells, metadata: panel.model.metadata });
    return (lesson.own = (await (await request("rbf-lab/own", { method, body })).json()).own);
  }
  function run(afresh = false) {
    lesson.run = run;
    lesson.running ??= runCells(panel, afresh, (slow) => review({ slow })).finally(() => {
      lesson.running = null;
      review();
      const failed = codeCells(panel).find(lostItsData);
      if (failed) panel.content.scrollToCell(failed, "start");
    });
    review({ foreign: false, elsewhere: false });
    return lesson.running;
  }
  // The file may have taken the place of another, whose values and positions are in the kernel.
  const runAfresh = () => run(true);
  async function begin(start) {
    Object.assign(lesson, { own: false, run: null });
    if (!panel.model.getMetadata("widgets")) dropWidgets(panel);
    await seen(lesson);
    if (await owner("POST")) start();
    else review({ foreign: true });
  }
  function sleep(news, cells) {
    if (!panel.isDisposed) dropWidgets(panel, cells);
    review(news);
  }

  session.statusChanged.connect((_sender, status) => /restarting|dead/.test(status) && sleep({ cutOff: false }), panel);
  session.kernelChanged.connect((_sender, { oldValue }) => oldValue && sleep({ cutOff: false }), panel);
  session.connectionStatusChanged.connect((_sender, status) => {
    review({ cutOff: status !== "connected" && !!session.session?.kernel && codeCells(panel).some(hasWidget) });
  }, panel);
  // Two tabs share one kernel, and a run in either closes the other's figures.
  session.iopubMessage.connect((_sender, message) => {
    const another = message.header.msg_type === "comm_close" && message.parent_header.msg_type === "execute_request";
    if (another && !isOurs(panel, message)) sleep({ elsewhere: true });
  }, panel);
  // A pasted cell would show, and move, the figure of the cell that it was copied from.
  const known = new Set(codeCells(panel).map((cell) => cell.model.id));
  panel.model.cells.changed.connect(async () => {
    await null; // until the change is complete
    const added = codeCells(panel).filter((cell) => !known.has(cell.model.id));
    for (const cell of added) known.add(cell.model.id);
    sleep({}, added);
  }, panel);
  lab.NotebookActions.executed.connect((_sender, { notebook, cell, success }) => {
    if (notebook !== panel.content || cell.model.type !== "code") return;
    if (hasWidget(cell)) review({ foreign: false });
    // The cells below, and the kernel, still hold the results of the earlier data.
    if (lesson.run && ((!success && lostItsData(cell)) || records(cell, "task"))) run();
  }, panel);
  // Reload Notebook from Disk is a new opening, and may bring someone else's file.
  const revert = context.revert.bind(context);
  context.revert = () => revert().then(() => void (panel.isDisposed || begin(runAfresh)));

  await begin(run);
}

// JupyterLab reopens yesterday's tabs too. They need not run until they are looked at.
async function seen({ app, panel }) {
  await app.restored;
  return new Promise((resolve) => {
    const look = () => panel.isVisible && resolve();
    app.shell.currentChanged.connect(look, panel);
    look();
  });
}
