"""Make the README's animation from lesson 05's first figure: python -m tools.animation"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tools.browser import changing, chromium, new_page, open_lesson, press, reveal, serve


def main() -> None:
    with TemporaryDirectory() as folder, serve(folder) as server, chromium() as browser:
        page, frames = new_page(browser), []
        open_lesson(page, server, "05_over_and_underfitting.ipynb")
        figure = reveal(page, "fit-and-errors")
        with changing(figure):
            figure.get_by_role("checkbox").check()
        press(figure, "0.01")
        for step in range(81):
            if step > 0:
                with changing(figure):
                    figure.locator(".noUi-handle").press("ArrowRight")
            if step % 2 == 0:
                frames.append(Image.open(io.BytesIO(figure.screenshot())).convert("RGB"))
    palette = frames[20].quantize(64, Image.Quantize.MAXCOVERAGE)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    loop = frames[20:] + frames[-2:0:-1] + frames[:20]  # from spread 1 up, down and back
    pauses = [900 if i % 20 == 0 else 110 for i in range(len(loop))]  # at 1, 100 and 0.01
    path = Path(__file__).parents[1] / "docs" / "spread.gif"
    loop[0].save(path, save_all=True, append_images=loop[1:], duration=pauses, loop=0)


if __name__ == "__main__":
    main()
