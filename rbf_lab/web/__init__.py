"""`rbf-lab web`: the lessons as static pages, with figures that were drawn beforehand."""
