"""Compiles the translations and the search core whenever the package is built. No compiled file is committed."""

import runpy
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages.frontend import CommandLineInterface
from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from setuptools.errors import CCompilerError, ExecError, PlatformError


class Compile(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if CommandLineInterface().run(["pybabel", "-q", "compile", "-d", f"{self.root}/bot/text/locales"]):
            raise RuntimeError("A catalogue has errors, listed above")
        self._scratch = TemporaryDirectory()
        try:
            self._compile_core(version == "editable", build_data)
        except (CCompilerError, ExecError, PlatformError) as error:
            self.app.display_warning(f"The searches will run as plain Python, because they can't be compiled: {error}")

    def finalize(self, *_: object) -> None:
        self._scratch.cleanup()

    def _compile_core(self, editable: bool, build_data: dict[str, Any]) -> None:
        script = Path(self.root, "compile_core.py")
        compiler = runpy.run_path(str(script))
        in_checkout = Path(self.root, compiler["MODULE_FILE"])
        if not editable:
            module = Path(self._scratch.name, in_checkout.name)
            compiler["compile_core"](module)
            build_data["force_include"][str(module)] = compiler["MODULE_FILE"]
            build_data.update(pure_python=False, infer_tag=True)
        elif not in_checkout.exists() or in_checkout.stat().st_mtime < script.stat().st_mtime:
            compiler["compile_in_place"]()
