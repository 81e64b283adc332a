// Shows the frame that frames.py drew for the place where a figure's controls stand.

// A page that is opened from a disk cannot fetch a file. It can run one, which calls this.
function framesArrive(base64) {
  document.currentScript.base64 = base64;
}

async function loadFrames(src) {
  const script = Object.assign(document.createElement("script"), { src });
  await new Promise((onload, onerror) => document.head.append(Object.assign(script, { onload, onerror })));
  script.remove();
  const packed = await fetch(`data:;base64,${script.base64}`);
  const [pieces, texts, frames] = await new Response(packed.body.pipeThrough(new DecompressionStream("gzip"))).json();
  return (number) => frames[number].map((text) => texts[text].map((piece) => pieces[piece]).join(""));
}

// What `stack` asks of a widget's model.
function localModel(values, send) {
  const listeners = {};
  return {
    send,
    get: (name) => values[name] ?? "",
    on: (event, listener) => (listeners[event] = listener),
    set(news) {
      for (const [name, value] of Object.entries(news)) {
        if (value === (values[name] ?? "")) continue;
        values[name] = value;
        listeners[`change:${name}`]?.();
      }
    },
  };
}

function bringToLife(figure, { name, about, controls, file }, frameAt) {
  const key = `figure ${name} ${file}`; // so a figure that was changed starts afresh
  const start = controls.map((control) => control.start);
  let stops;
  const shows = [...figure.querySelectorAll(".control")].map((box, moved) =>
    connect(box, controls[moved], (stop) => {
      if (stop === stops[moved]) return shows[moved](stop);
      show(stops.map((old, i) => (i === moved ? stop : controls[i].kind === "train" ? 0 : old)));
      setTimeout(() => keep(key, stops)); // after the picture
    }),
  );
  const model = localModel({ name }, () => {
    show(start);
    keep(key, undefined);
  });

  function show(wanted) {
    stops = wanted;
    shows.forEach((showStop, i) => showStop(stops[i]));
    const number = controls.reduce((sum, { labels }, i) => sum * labels.length + stops[i], 0);
    const [fixed, moving, titles, printed, error] = frameAt(number);
    model.set({ error });
    if (error) return; // the last good picture stays
    const settings = controls.flatMap(({ name, labels }, i) => (labels.length > 1 ? `${name} = ${labels[stops[i]]}` : []));
    model.set({ fixed, moving, alt: `${about} ${titles}`.trim(), caption: settings.join(";  ") });
    figure.querySelector(".titles").textContent = titles;
    figure.querySelector(".printed").textContent = printed;
  }

  stack(model, figure.querySelector(".view"));
  const larger = Object.assign(document.createElement("button"), { className: "larger", textContent: _("Larger") });
  larger.onclick = () => (larger.textContent = figure.classList.toggle("large") ? _("Smaller") : _("Larger"));
  figure.querySelector(".rbf-tools").prepend(larger);
  show(start);
  if (kept()[key]) show(kept()[key]);
  figure.querySelector("fieldset").disabled = false;
}

async function openFigure(figure) {
  const about = JSON.parse(figure.dataset.figure);
  try {
    bringToLife(figure, about, await loadFrames(figure.dataset.root + about.file));
  } catch (error) {
    console.error(error);
    figure.querySelector(".view").textContent =
      _("This figure could not be loaded. Reload the page. If the pages were copied, copy their whole folder.");
  }
  figure.removeAttribute("aria-busy");
}

// One at a time, so that the first is not kept waiting; always the one that is nearest to the screen.
(async () => {
  const waiting = [...document.querySelectorAll("[data-figure]")];
  const distance = (figure) => Math.abs(figure.getBoundingClientRect().top);
  while (waiting.length) await openFigure(waiting.sort((a, b) => distance(a) - distance(b)).shift());
})();
