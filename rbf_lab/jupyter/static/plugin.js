// Joins the parts to each notebook that JupyterLab opens.

import { addHandIn } from "./hand-in.js";
import { keepPositions, keepSaved } from "./keeping.js";
import { isLesson, languageOf } from "./notebook.js";
import { openLive } from "./opening.js";

const MODULES = ["@jupyterlab/apputils", "@jupyterlab/notebook", "@jupyterlab/services", "@lumino/widgets"];

export default async function plugins(borrow) {
  const lab = Object.assign({}, ...(await Promise.all(MODULES.map(borrow))));

  function activate(app) {
    const settings = app.serviceManager.serverSettings;
    async function request(path, options = {}) {
      const response = await lab.ServerConnection.makeRequest(settings.baseUrl + path, options, settings);
      if (!response.ok) throw await lab.ServerConnection.ResponseError.create(response);
      return response;
    }
    async function join(panel) {
      // `own`: it is this user's copy. `changed`: they have changed it. `run`: runs it, once that is
      // allowed. `running`: a promise of that run's end. `_`: puts a message into its language.
      const lesson = { app, lab, request, panel, own: false, changed: false, run: null, running: null };
      keepFolded(panel.node);
      await panel.context.ready;
      keepPositions(panel);
      if (!isLesson(panel)) return;
      editOnDoubleClick(panel);
      keepSaved(lesson);
      lesson._ = (await import(`../words/${languageOf(panel)}.js`)).default;
      addHandIn(lesson);
      await openLive(lesson);
    }
    app.docRegistry.addWidgetExtension("Notebook", { createNew: (panel) => void join(panel) });
  }
  return [{ id: "rbf-lab:plugin", autoStart: true, activate }];
}

// A double click would open the cell's editor, and so show the solution under the hint.
function keepFolded(node) {
  node.addEventListener("dblclick", (event) => event.target.closest("details") && event.stopPropagation(), true);
  node.addEventListener("click", (event) => event.detail > 1 && event.target.closest("summary") && event.preventDefault(), true);
}

// JupyterLab opens the editor but gives it no cursor, so a typed answer would act as shortcuts.
function editOnDoubleClick({ content }) {
  content.node.addEventListener("dblclick", () => {
    if (content.activeCell?.rendered === false) content.mode = "edit";
  });
}
