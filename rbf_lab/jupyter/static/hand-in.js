// The button that saves the notebook, and downloads it as one page.

import { codeCells, lacksValue, records, stillsAreCurrent } from "./notebook.js";

export function addHandIn(lesson) {
  const { app, lab, panel, _ } = lesson;
  const button = new lab.ToolbarButton({
    label: _("Hand in"),
    tooltip: _("Download this lesson, with your answers and figures, as one page"),
    async onClick() {
      button.enabled = false;
      try {
        if (await sign(lesson)) tell(lesson, await handIn(lesson));
      } catch (error) {
        const remedy = _("Check that RBF Lab is running, and press Hand in again.");
        lab.showErrorMessage(_("No page was made"), `${error.message}. ${remedy}`);
      }
      button.enabled = true;
    },
  });
  button.node.style.cssText = "height: 24px; margin: auto 6px; border: 1px solid var(--jp-brand-color1); border-radius: 3px";
  panel.toolbar.insertItem(1, "rbf-hand-in", button);

  // The File menu's export reads the disk, and saves first only if the notebook counts as changed.
  app.commands.commandExecuted.connect((_commands, { id }) => {
    if (id !== "notebook:export-to-format" || app.shell.currentWidget !== panel) return;
    lesson.changed = panel.model.dirty = true;
    catchUp(lesson);
  }, panel);
}

function tell({ lab, panel, _ }, file) {
  const blanks = codeCells(panel).filter(lacksValue).length;
  if (!blanks) return lab.Notification.success(_("{file} is in your downloads. Hand in that file.", { file }), { autoClose: 8000 });
  const warning = blanks > 1
    ? _("{file} is in your downloads, but {blanks} of its values are blank or have an error.", { file, blanks })
    : _("{file} is in your downloads, but 1 of its values is blank or has an error.", { file });
  lab.Notification.warning(warning, { autoClose: 20000 });
}

// Thirty pages of one lesson look alike, so each gets a name. The lab sheet asks for it itself.
async function sign({ lab, panel, _ }) {
  if (codeCells(panel).some((cell) => records(cell, "name"))) return true;
  const text = panel.model.getMetadata("authors")?.map(({ name }) => name).join(", ") ?? "";
  const { button, value } = await lab.InputDialog.getText({ title: _("Hand in"), label: _("Your name, for the top of the page"), text });
  if (button.accept && value.trim() !== text) panel.model.setMetadata("authors", [{ name: value.trim() }]);
  return button.accept;
}

// A page must not show "Correct" under an answer that has since been changed, nor lack a figure,
// nor hold results from before a cell above them last ran. Nothing depends on a question's cell.
async function catchUp(lesson) {
  await Promise.allSettled([lesson.running]);
  const cells = codeCells(lesson.panel).map(({ model }) => model).filter((model) => model.sharedModel.source.trim());
  const feeds = (model) => !/^(predict|check)\(/m.test(model.sharedModel.source);
  const outdates = (model, i) => feeds(model) && cells.slice(i).some((below) => below.executionCount < model.executionCount);
  if (cells.some((model, i) => model.isDirty || model.executionCount === null || outdates(model, i))) await lesson.run?.();
}

async function handIn(lesson) {
  const { lab, panel, request, _ } = lesson;
  const waiting = _("Hand in is waiting for a cell to finish. To stop the cell, choose Kernel ▸ Interrupt Kernel.");
  let notice;
  const timer = setTimeout(() => (notice = lab.Notification.info(waiting, { autoClose: false })), 3000);
  await Promise.allSettled([catchUp(lesson)]);
  await stillsAreCurrent(panel);
  clearTimeout(timer);
  if (notice) lab.Notification.dismiss(notice);

  const { context } = panel;
  if (context.contentsModel.writable) await context.save();
  const path = context.localPath.split("/").map(encodeURIComponent).join("/");
  const page = await request(`nbconvert/html/${path}?sanitize_html=true`);
  const href = URL.createObjectURL(await page.blob());
  const download = context.contentsModel.name.replace(/\.ipynb$/, ".html");
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
  return download;
}
