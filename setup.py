"""Compile the engine. The recipe lives in the package, where plug-in games can use it too."""

import runpy

from setuptools import setup

setup(**runpy.run_path("src/tablier/compiling.py")["setup_arguments"]())
