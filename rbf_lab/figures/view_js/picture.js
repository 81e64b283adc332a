// Flattens a figure's layers and its settings to one PNG: to copy, to save, and as the still.

const SHARP = 2; // PNG pixels for each screen pixel
const LINE = 20; // height of a caption line

const address = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

async function png(model) {
  const lines = model.get("caption").split("\n").filter(Boolean);
  const images = ["fixed", "moving"].map((name) => Object.assign(new Image(), { src: address(model.get(name)) }));
  await Promise.all(images.map((image) => image.decode()));
  const { width, height } = images[0];
  const canvas = new OffscreenCanvas(SHARP * width, SHARP * (height + LINE * lines.length));
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.scale(SHARP, SHARP);
  for (const image of images) pen.drawImage(image, 0, 0, width, height);
  Object.assign(pen, { fillStyle: "#444", font: "13px sans-serif", textAlign: "center" });
  lines.forEach((line, i) => pen.fillText(line, width / 2, height + LINE * (i + 0.7), width));
  return canvas.convertToBlob();
}

async function savePicture(model) {
  const settings = model.get("caption").replaceAll(" = ", "=").replace(/[^\p{L}\p{N}=.,()+-]+/gu, "_");
  const download = `${[model.get("name"), settings].filter(Boolean).join("_").slice(0, 120)}.png`;
  const href = URL.createObjectURL(await png(model));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
