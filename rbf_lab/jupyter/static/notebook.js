// What the other parts ask of an open notebook.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const GIVEN = "application/vnd.rbf-lab.given+json";

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
export const codeCells = (panel) => panel.content.widgets.filter((cell) => cell.model.type === "code");
const outputsOf = ({ outputs }) => Array.from({ length: outputs.length }, (_, i) => outputs.get(i));
export const hasWidget = (cell) => outputsOf(cell.model).some((output) => WIDGET in output.data);
export const isLesson = (panel) => codeCells(panel).some((cell) => cell.model.sharedModel.source.includes("rbf_lab"));
export const languageOf = (panel) => // as in languages/cells.py
  codeCells(panel).map((cell) => cell.model.sharedModel.source).join().match(/set_language\(["'](\w+)/)?.[1] ?? "en";
export const isOurs = (panel, message) => message.parent_header.session === panel.sessionContext.session?.kernel?.clientId;
export const lostItsData = (cell) =>
  cell.model.sharedModel.source.includes("data = rbf_lab.") && outputsOf(cell.model).some(({ type }) => type === "error");
export const records = (cell, id) => cell.model.sharedModel.source.includes(`record("${id}"`);
export const lacksValue = (cell) =>
  /^record\(/m.test(cell.model.sharedModel.source) && outputsOf(cell.model).every(({ data }) => (data[GIVEN]?.given ?? null) === null);
export const isAsleep = (cell) =>
  cell.model.sharedModel.source.includes("@live(") && !hasWidget(cell) && outputsOf(cell.model).some(({ data }) => "image/png" in data);

// Widgets of a kernel that has gone would show an error, or move over a frozen picture. Without
// them the stills show. That is no edit, so it must not bring about a save.
export function dropWidgets(panel, cells = codeCells(panel)) {
  const { dirty } = panel.model;
  for (const { model } of cells.filter(hasWidget)) {
    model.outputs.fromJSON(model.outputs.toJSON().filter((output) => !output.data?.[WIDGET]));
  }
  panel.model.dirty = dirty;
}

// Resolves when the kernel has drawn every move so far, and each figure's still shows it.
export async function stillsAreCurrent(panel) {
  const kernel = panel.sessionContext.session?.kernel;
  if (kernel?.connectionStatus !== "connected" || !codeCells(panel).some(hasWidget)) return;
  const answered = () => kernel.requestExecute({ code: "", silent: true }).done.catch(() => {});
  const unsaved = () => codeCells(panel).some((cell) => cell.outputArea.node.querySelector("[data-unsaved]"));
  await answered();
  while (unsaved()) await pause(50);
  await answered();
}
