"""Take from a user's HTML all that could run, fetch something or cover the page."""

import base64
import mimetypes
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from urllib.parse import unquote

import nh3

_MATH_TAGS = (
    "math menclose merror mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle "
    "msub msubsup msup mtable mtd mtext mtr munder munderover"
)
_ATTRIBUTES = (
    "class style display displaystyle mathvariant mathsize mathcolor stretchy fence form accent "
    "minsize maxsize lspace rspace width linethickness movablelimits columnalign scriptlevel"
)


def cleaner(folder: Path, links: Mapping[str, str] = {}) -> Callable[[str], str]:
    """A function that cleans HTML, and takes in the pictures that it names in `folder`.

    `links` says where the links to the folder's files lead now. Any others are dropped.
    """
    return nh3.Cleaner(
        tags=nh3.ALLOWED_TAGS | set(_MATH_TAGS.split()),
        attributes=nh3.ALLOWED_ATTRIBUTES | {"*": set(_ATTRIBUTES.split())},
        attribute_filter=partial(_without_neighbours, folder.resolve(), links),
        filter_style_properties={"color", "background-color", "font-weight", "text-align"},
        url_schemes={"data", "http", "https", "mailto"},
    ).clean


def _without_neighbours(
    folder: Path, links: Mapping[str, str], tag: str, name: str, value: str
) -> str | None:
    """The page leaves its folder: take in the pictures there, and mend or drop the links.

    nbconvert's `embed_images` would close each <details> early, and so unfold the solutions.
    """
    if name == "href":
        if value.startswith(("http:", "https:", "mailto:")):
            return value
        file_name, *place = value.partition("#")
        page = links.get(unquote(file_name).removeprefix("./"))
        return None if page is None else page + "".join(place)
    if name != "src" or value.startswith("data:"):
        return value
    file, (kind, _) = (folder / unquote(value)).resolve(), mimetypes.guess_type(value)
    if str(kind).startswith("image/") and file.is_relative_to(folder) and file.is_file():
        return f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
    return None
