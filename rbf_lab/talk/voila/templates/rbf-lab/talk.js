// Shows one screen at a time, and works it from the keyboard. The address holds the screen's number.

const CONTROLS = ".noUi-handle, .rbf-handle, button, input, select, textarea, summary, a[href]";
const TYPING = "[contenteditable=true], textarea, input:not([type=checkbox], [type=radio])";
const TAKES_ARROWS = `.noUi-handle, .rbf-handle, select, [type=radio], ${TYPING}`;

const screens = [...document.querySelectorAll("#rendered_cells section.screen")];
const [previous, counter, next] = document.querySelectorAll("#rendered_cells nav a");
const here = () => Math.min(screens.length - 1, Math.max(0, parseInt(location.hash.slice(1)) || 0));
let typed = "";

function go(number) {
  history.replaceState(null, "", `${location.pathname}#${Math.max(0, number)}`); // and drops the token
  screens.forEach((screen, i) => (screen.hidden = i !== here()));
  screens[here()].focus();
  fit(); // now, or the controls would move just after they appear
  type("");
}

// A screen that holds too much is made smaller, down to half; after that it scrolls.
function fit() {
  const screen = screens[here()];
  for (let scale = 1; scale > 0.48; scale -= 0.05) {
    screen.style.setProperty("--fit", scale);
    if (screen.scrollHeight <= screen.clientHeight) break;
  }
}

function type(digits) {
  typed = digits;
  counter.textContent = typed ? _("go to {typed}", { typed }) : here() ? `${here()} / ${screens.length - 1}` : _("contents");
}

// Tab goes round the controls of this screen, and passes over the numbers beside the sliders.
function tab(step) {
  const controls = [...screens[here()].querySelectorAll(CONTROLS)].filter((c) => c.offsetParent && !c.disabled);
  const at = controls.indexOf(document.activeElement);
  controls.at(at < 0 ? Math.min(step, 0) : (at + step) % controls.length)?.focus();
}

// From a spread's button, the arrows go to its slider; from elsewhere, to the one last held.
function slide(event) {
  const screen = screens[here()];
  const handle = event.target.closest(".rbf-spread")?.querySelector(".noUi-handle")
    ?? screen.lastHeld ?? screen.querySelector(".noUi-handle");
  handle?.focus();
  handle?.dispatchEvent(new KeyboardEvent("keydown", event));
}

function actionOf({ key, target, shiftKey, ctrlKey, altKey, metaKey }) {
  if (ctrlKey || altKey || metaKey) return;
  if (key === "PageDown") return () => go(here() + 1);
  if (key === "PageUp") return () => go(here() - 1);
  if (key === "Tab") return () => tab(shiftKey ? -1 : 1);
  if (target.matches(TYPING)) return;
  if (/^\d$/.test(key)) return () => type((typed + key).slice(-3));
  if (key === "Enter" && typed) return () => go(Number(typed));
  type("");
  if (/^(Arrow|Home|End)/.test(key) && !target.matches(TAKES_ARROWS) && screens[here()].querySelector(".noUi-handle")) return slide;
}

addEventListener("keydown", (event) => {
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation(); // a slider would take Page Down as a long step
  action(event);
}, true);
addEventListener("focusin", ({ target }) => target.matches(".noUi-handle") && (screens[here()].lastHeld = target));
addEventListener("hashchange", () => go(here()));
previous.onclick = () => go(here() - 1);
next.onclick = () => go(here() + 1);

const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
for (const screen of screens) for (const part of [screen, ...screen.children]) sizes.observe(part);

// A picture fills the screen, whatever its shape.
document.addEventListener("load", ({ target }) => {
  if (target.naturalHeight) target.style.setProperty("--aspect", target.naturalWidth / target.naturalHeight);
}, true);

document.querySelector(".contents form")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const headers = { "X-XSRFToken": document.cookie.match(/\b_xsrf=([^;]*)/)[1] };
  await fetch("mine", { method: "POST", headers, body: new URLSearchParams(new FormData(event.target)) });
  location.reload();
});

go(here());
