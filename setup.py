"""Finds the packages. Everything else about the build is in `pyproject.toml`.

Its own `packages.find` cannot also add `scorecam.models`, which lies outside `scorecam/`.
"""

from setuptools import find_namespace_packages, setup

found = find_namespace_packages("scorecam", exclude=["browser", "browser.*"])  # only on the site
setup(packages=["scorecam", "scorecam.models", *(f"scorecam.{name}" for name in found)])
