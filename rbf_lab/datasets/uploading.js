// The Upload button. It refuses a file that is too large, and sends any other in pieces.

const PIECE = 4e6; // bytes

function render({ model, el }) {
  el.classList.add("rbf-upload");
  el.innerHTML = `<button class="jupyter-button">${_("Upload a file")}</button><input type="file" hidden>
    <div role="status" class="jp-RenderedHTMLCommon" style="padding: 4px 0"></div>`;
  const [button, input, reply] = el.children;
  const showReply = () => (reply.innerHTML = model.get("reply")); // which Python has escaped
  model.on("change:reply", showReply);
  showReply();

  button.onclick = () => input.click();
  input.onchange = async () => {
    const [file] = input.files;
    const { name, size } = file;
    const limit = model.get("limit");
    if (size > limit) {
      reply.textContent = _("{name} is too large: the limit is {limit} MB. Save a part of it, and upload that.", { name, limit: limit / 1e6 });
    } else {
      reply.textContent = _("Reading {name} ...", { name });
      for (let start = 0; start === 0 || start < size; start += PIECE) {
        model.send({ name, size, start }, undefined, [await file.slice(start, start + PIECE).arrayBuffer()]);
      }
    }
    input.value = ""; // so that the same file can be chosen again
  };
}

export default { render };
