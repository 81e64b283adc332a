// The figure in a notebook: its layers, and all that needs a kernel.

function render({ model, el }) {
  const layers = stack(model, el);
  layers.insertAdjacentHTML(
    "beforeend",
    `<div class="rbf-asleep" role="status">
      ${_("This picture is not following the controls, because Python does not answer. It is busy or has stopped.")}
      <span class="rbf-in-lesson">${_("If it has stopped, run the lesson again.")}</span>
      <span class="rbf-in-talk" hidden>${_("If it has stopped, reload this page. If the page is gone, run rbf-lab present again.")}</span>
    </div>`,
  );
  const life = new AbortController();
  follow(model, "handles", handleKeeper(model, layers));
  const keepStill = stillKeeper(model, el, life.signal);
  for (const name of ["fixed", "moving", "caption"]) follow(model, name, keepStill);
  passOnTyping(model, el, life.signal);
  noticeSilence(model, el, life.signal);
  return () => life.abort();
}

export default { render };
