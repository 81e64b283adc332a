// Keeps the student's work: figures' positions in their cells, and the lesson on the disk.

import { codeCells, isOurs, pause, stillsAreCurrent } from "./notebook.js";

const KEY = "rbf_lab_figures"; // as in figures/memory.py
const QUIET = 5000; // milliseconds without a change before the user's own lesson is saved
const LONGEST_WAIT = 5000; // a busy kernel must not hold up a save

// Each still brings its figure's positions. A run clears the outputs, so they go in the cell's
// metadata, which JupyterLab sends back to the kernel with the next run.
export function keepPositions(panel) {
  panel.sessionContext.iopubMessage.connect((_, message) => {
    const { cell: id, figure, controls } = message.content.metadata?.[KEY] ?? {};
    const model = id && isOurs(panel, message) && codeCells(panel).find((cell) => cell.model.id === id)?.model;
    if (!model) return;
    const figures = { ...model.getMetadata(KEY), [figure]: controls };
    if (Object.keys(controls).length === 0) delete figures[figure];
    if (Object.keys(figures).length) model.setMetadata(KEY, figures);
    else if (model.getMetadata(KEY)) model.deleteMetadata(KEY);
  }, panel);
}

export function keepSaved(lesson) {
  const { app, panel, request } = lesson;
  const { context, model } = panel;
  const wanted = () => lesson.own && !panel.isDisposed && model.dirty && context.contentsModel.writable
    && app.commands.isToggled("docmanager:toggle-autosave");

  // JupyterLab has no hook that a save waits for. Saves also take turns, or the second could find
  // the first's file and ask about a conflict.
  const [save, saveAs] = [context.save.bind(context), context.saveAs.bind(context)];
  let turn = Promise.resolve();
  context.save = () => {
    const current = Promise.allSettled([lesson.running]).then(() => stillsAreCurrent(panel));
    const ready = Promise.race([current, pause(LONGEST_WAIT)]);
    return (turn = Promise.allSettled([turn, ready]).then(save));
  };
  // A copy is known as the user's own by code that was saved in the original.
  context.saveAs = async () => (wanted() && (await context.save()), saveAs());

  let timer;
  function saveSoon() {
    clearTimeout(timer);
    timer = setTimeout(() => wanted() && request("api/status").then(() => context.save(), saveSoon), QUIET);
  }
  // Merely to open and run a lesson is no change: a second tab must not write over the first's file.
  const opened = work(panel);
  model.contentChanged.connect(async () => {
    await null; // JupyterLab marks the notebook as changed just after this signal
    if (panel.isDisposed) return;
    lesson.changed ||= work(panel) !== opened;
    if (lesson.changed) saveSoon();
    else model.dirty = false;
  }, panel);
}

// All of a notebook but what a run writes.
function work({ model }) {
  const { kernelspec, language_info, ...own } = model.metadata;
  const cells = Array.from(model.cells, ({ type, sharedModel, metadata: { trusted, ...rest } }) => [type, sharedModel.source, rest]);
  const inOrder = (_, value) => (value?.constructor === Object ? Object.entries(value).sort() : value);
  return JSON.stringify([own, cells], inOrder);
}
