"""The part of the build that pyproject.toml cannot state."""

import runpy
from pathlib import Path

from setuptools import setup

# A build does not have this folder on its import path.
generator = runpy.run_path(str(Path(__file__).with_name("generate.py")))
generator["generate"]()
setup(install_requires=[*generator["requirements"](), "numpy>=1.24"])
