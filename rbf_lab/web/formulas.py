"""Let formulas share a narrow screen with their text. A browser never breaks MathML into lines."""

import re
from collections.abc import Iterator

_DISPLAYED = re.compile(r'<math display="block"><mrow>(.*?)</mrow></math>', re.S)
_BEFORE_A_STOP = re.compile(
    r'[(（]?<math display="inline">(?:(?!</math>).)*</math>[.,:;?)。，、：；？）]+', re.S
)
_GAP = re.compile(r'<mspace width="[12]em">')  # \quad and \qquad


def breakable(html: str) -> str:
    """Cleaned HTML in which a displayed formula can break at a gap, or else before = or +."""
    html = _BEFORE_A_STOP.sub(r'<span class="together">\g<0></span>', html)
    return _DISPLAYED.sub(_in_pieces, html)


def _in_pieces(formula: re.Match[str]) -> str:
    parts = [[""]]
    for element in _elements(formula[1]):
        if _GAP.match(element):
            parts.append([""])
        elif element in ("<mo>=</mo>", "<mo>+</mo>") and _can_end(parts[-1][-1]):
            parts[-1].append(f"<mrow></mrow>{element}")  # an operator is spaced by its neighbours
        else:
            parts[-1][-1] += element
    lines = ("".join(f'<math displaystyle="true">{piece}</math>' for piece in p) for p in parts)
    return f'<span class="formula">{"".join(f"<span>{line}</span>" for line in lines)}</span>'


def _can_end(piece: str) -> bool:
    """Not inside brackets, and not after only a letter or two."""
    return len(piece) > 100 and piece.count("(") == piece.count(")")


def _elements(row: str) -> Iterator[str]:
    """The outermost ones. The cleaner has closed every tag."""
    depth = start = 0
    for tag in re.finditer(r"<(/?)[^>]*>", row):
        depth += -1 if tag[1] else 1
        if depth == 0:
            yield row[start : tag.end()]
            start = tag.end()
