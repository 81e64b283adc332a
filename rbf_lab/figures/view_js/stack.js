// Stacks the two layers that Python draws, above the figure's buttons. The web edition uses this too.

function follow(model, name, show) {
  model.on(`change:${name}`, () => show(model.get(name)));
  if (model.get(name).length) show(model.get(name)); // the first frame may be yet to come
}

// Gives the element that holds the layers.
function stack(model, el) {
  el.innerHTML = `
    <div class="rbf-layers"><img class="rbf-fixed" alt=""><div class="rbf-moving" role="img"></div></div>
    <div class="rbf-error" role="alert"></div>
    <div class="rbf-tools">
      <button hidden>${_("Reset")}</button><button>${_("Copy picture")}</button><button>${_("Save picture")}</button>
      <span role="status"></span>
    </div>`;
  const [layers, error, tools] = el.children;
  const [fixed, moving] = layers.children;
  const [reset, copy, save, status] = tools.children;

  // Inline SVG shows several milliseconds sooner than an image; the shadow root keeps its ids apart.
  const frame = moving.attachShadow({ mode: "open" });
  follow(model, "moving", (svg) => {
    frame.innerHTML = svg;
    frame.firstElementChild.style = "display: block; width: 100%; height: 100%";
  });
  follow(model, "fixed", (svg) => (fixed.src = address(svg)));
  follow(model, "alt", (text) => moving.setAttribute("aria-label", text));
  follow(model, "error", (text) => (error.textContent = text));
  follow(model, "caption", (settings) => (reset.hidden = !settings)); // only controls give a caption

  const say = (text) => {
    status.textContent = text;
    setTimeout(() => (status.textContent = ""), 4000);
  };
  reset.onclick = () => model.send({ event: "reset" });
  copy.onclick = async () => {
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": png(model) })]);
      say(_("Copied. Paste it into your report."));
    } catch {
      say(_("The browser does not allow copying on this page. Use Save picture."));
    }
  };
  save.onclick = () => savePicture(model);
  return layers;
}
