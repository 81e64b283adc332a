// Keeps the controls above a figure from showing what the picture does not.

const PATIENCE = 1000; // milliseconds

// The controls are other widgets, and `el` is not in the page yet, so listen on the document.
function onControls(el, signal, type, listener) {
  const filtered = (event) => event.target.closest?.(".rbf-live")?.contains(el) && listener(event);
  document.addEventListener(type, filtered, { capture: true, signal });
}

// ipywidgets lets one type beside a slider of options, and then ignores it. Python is told instead.
function passOnTyping(model, el, signal) {
  // It also reads 0,3 as 0 beside any slider.
  onControls(el, signal, "beforeinput", (event) => {
    if (!event.data?.includes(",") || !event.target.matches(".widget-readout")) return;
    event.preventDefault();
    document.execCommand("insertText", false, event.data.replaceAll(",", "."));
  });
  let before;
  const onReadout = (type, listener) =>
    onControls(el, signal, type, (event) => event.target.matches(".rbf-options .widget-readout") && listener(event));
  onReadout("focusin", ({ target }) => (before = target.textContent));
  onReadout("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    event.stopPropagation();
    event.target.parentElement.querySelector(".noUi-handle, .ui-slider-handle").focus();
  });
  onReadout("input", ({ target }) => (target.dataset.typed = target.textContent));
  onReadout("focusout", ({ target }) => {
    const text = target.dataset.typed;
    if (text === undefined) return;
    delete target.dataset.typed;
    target.textContent = before; // until the slider really moves
    const slider = [...el.closest(".rbf-live").querySelectorAll(".rbf-options")].indexOf(target.parentElement);
    model.send({ event: "typed", slider, text });
  });
}

// A touch that brings no frame is followed by a ping; if that has no answer, `el` gets a class.
function noticeSilence(model, el, signal) {
  let timer;
  const ping = () => {
    timer = setTimeout(() => el.classList.add("rbf-silent"), PATIENCE);
    model.send({ event: "ping" });
  };
  for (const type of ["pointerdown", "keydown", "change"]) {
    onControls(el, signal, type, () => (timer ??= setTimeout(ping, PATIENCE)));
  }
  const heard = () => {
    timer = clearTimeout(timer);
    el.classList.toggle("rbf-silent", false);
  };
  for (const event of ["change:moving", "msg:custom"]) model.on(event, heard);
  signal.addEventListener("abort", heard);
}
