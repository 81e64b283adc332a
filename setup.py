"""Used by pip. To start the course, run start.py; the settings are in pyproject.toml."""

from setuptools import Distribution, setup


class WithData(Distribution):
    """An editable install asks for `has_data`, and without it leaves our Jupyter extension out."""

    has_data = Distribution.has_data_files


setup(distclass=WithData)
