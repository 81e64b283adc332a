// Ties a control's element to its stops. `move` is told the number of the stop that the reader
// wants. The result is a function that shows a stop.

function connect(box, { kind, places, labels }, move) {
  const input = box.querySelector("input, select, button");
  let now;
  if (!input) return () => {};
  if (kind === "train") {
    input.onclick = () => move((now % (labels.length - 1)) + 1); // after the last start, the first again
    return (stop) => (now = stop);
  }
  if (input.type !== "range") {
    const property = kind === "tick" ? "checked" : "selectedIndex";
    input.oninput = () => move(Number(input[property]));
    return (stop) => (input[property] = stop);
  }

  // A slider has the notebook's whole length. A pointer gets the nearest stop, and a key the next.
  let pointing = false;
  input.onpointerdown = () => (pointing = true);
  input.onkeydown = () => void (pointing = false);
  input.oninput = () => {
    const gaps = places.map((place) => Math.abs(place - input.value));
    const nearest = gaps.indexOf(Math.min(...gaps));
    move(nearest === now && !pointing ? now + Math.sign(input.value - places[now]) : nearest);
  };
  for (const jump of box.querySelectorAll("button")) jump.onclick = () => move(labels.indexOf(jump.textContent));
  return (stop) => {
    input.value = places[(now = stop)];
    input.setAttribute("aria-valuetext", labels[stop]);
    box.querySelector(".readout").textContent = labels[stop];
  };
}
