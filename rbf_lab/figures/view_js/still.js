// Sends the notebook a picture of the figure as it was left.

const REST = 400; // milliseconds without a frame before the notebook's still is replaced

// Gives a function to call at each frame. Until the still is sent, `el` has the mark data-unsaved.
function stillKeeper(model, el, signal) {
  let resting;
  signal.addEventListener("abort", () => clearTimeout(resting));
  return () => {
    clearTimeout(resting);
    el.toggleAttribute("data-unsaved", true);
    const timer = (resting = setTimeout(async () => {
      const bytes = await png(model).then((blob) => blob.arrayBuffer(), console.error);
      if (timer !== resting) return; // a newer frame has come
      el.toggleAttribute("data-unsaved", false);
      try {
        if (bytes) model.send({ event: "still" }, undefined, [bytes]);
      } catch (error) {
        console.warn(error); // the connection closed meanwhile, so no kernel is left to keep it
      }
    }, REST));
  };
}
