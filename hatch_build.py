"""Compiles the translations whenever the package is built or installed, so that no compiled file is committed."""

import runpy

from babel.messages.frontend import CommandLineInterface
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, object]) -> None:
        if CommandLineInterface().run(["pybabel", "-q", "compile", "-d", f"{self.root}/bot/text/locales"]):
            raise RuntimeError("A catalogue has errors, listed above")
        runpy.run_path(f"{self.root}/compile_core.py")["compile_core"]()
