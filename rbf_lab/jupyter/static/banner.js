// A line above a notebook, with buttons.

// Gives a function that shows a text and its buttons, {label: action}, or with nothing hides them.
export function makeBanner({ lab, panel }) {
  const banner = new lab.Widget();
  banner.addClass("rbf-banner");
  banner.node.setAttribute("role", "status");
  const line = banner.node.appendChild(document.createElement("div"));
  line.style.cssText = `display: flex; flex-wrap: wrap; align-items: center; gap: 8px; padding: 8px 12px;
    font-size: var(--jp-ui-font-size1); color: #222; background: #fff1c9`;
  // Lumino sizes a panel from its style, not from its contents.
  new ResizeObserver(() => {
    banner.node.style.minHeight = `${line.offsetHeight}px`;
    panel.contentHeader.fit();
  }).observe(line);
  panel.contentHeader.addWidget(banner);
  banner.hide();
  let shown;
  return (text, actions = {}) => {
    if (text === shown) return;
    shown = text;
    const buttons = Object.entries(actions).map(([textContent, onclick], i) => {
      const className = `jp-mod-styled ${i ? "jp-mod-reject" : "jp-mod-accept"}`;
      return Object.assign(document.createElement("button"), { textContent, onclick, className });
    });
    line.replaceChildren(text ?? "", ...buttons);
    banner.setHidden(!text);
  };
}
