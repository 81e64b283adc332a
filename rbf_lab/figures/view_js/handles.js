// The points that a pointer or the arrow keys can move. Positions are fractions of the figure.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };
const NUDGE = 3; // screen pixels for one key press; five times as many with Shift

// Gives a function to call with the points of each frame.
function handleKeeper(model, layers) {
  const handles = [];

  function make(index) {
    const handle = Object.assign(document.createElement("div"), { className: "rbf-handle", tabIndex: 0 });
    handle.setAttribute("role", "application");
    handle.setAttribute("aria-label", _("Point {number}. The arrow keys move it.", { number: index + 1 }));
    let sent = [index, 0, 0, -Infinity];
    const move = (x, y) => {
      model.set("pointer", (sent = [index, x, y, performance.now()]));
      model.save_changes(); // while Python is busy, ipywidgets keeps only the latest position
    };
    // Where points overlap, the one that was last held is on top; at first, the earlier one.
    handle.style.zIndex = 1000 - index;
    handle.onfocus = () => (handle.style.zIndex = 1 + Math.max(...handles.map((h) => h.style.zIndex)));
    handle.onpointerdown = (event) => {
      event.preventDefault();
      handle.focus({ preventScroll: true });
      handle.setPointerCapture(event.pointerId);
    };
    handle.onpointermove = ({ pointerId, clientX, clientY }) => {
      if (!handle.hasPointerCapture(pointerId)) return;
      const box = layers.getBoundingClientRect();
      move((clientX - box.left) / box.width, (box.bottom - clientY) / box.height);
    };
    handle.onkeydown = (event) => {
      // With the focus here, Jupyter would take a letter as an order to cut or convert the cell.
      if (event.key.length === 1 && !event.ctrlKey && !event.metaKey) event.stopPropagation();
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      event.stopPropagation();
      const [dx, dy] = ARROWS[event.key].map((way) => way * NUDGE * (event.shiftKey ? 5 : 1));
      const ahead = performance.now() < sent[3] + 300; // the last press may not be drawn yet
      const [x, y] = ahead ? sent.slice(1) : model.get("handles")[index];
      move(x + dx / layers.clientWidth, y + dy / layers.clientHeight);
    };
    return layers.appendChild(handle);
  }

  return (points) =>
    points.forEach(([x, y], i) => {
      handles[i] ??= make(i);
      Object.assign(handles[i].style, { left: `${100 * x}%`, bottom: `${100 * y}%` });
    });
}
