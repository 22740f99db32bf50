"""Compiles bot/search/core/ into the one extension module `bot.search.compiled`. Installing the package runs this."""

import ast
import os
from graphlib import TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory

from Cython.Build import cythonize
from setuptools import Distribution, Extension

ROOT = Path(__file__).parent
PACKAGE = "bot.search.core."


def joined_source(bounds_checks: bool) -> str:
    """The core's files as one, each after the files that it imports, with `@nogil` spelled out as Cython needs it."""
    bodies, needs = {}, {}
    for path in sorted((ROOT / "bot/search/core").glob("[a-z]*.py")):
        bodies[path.stem], needs[path.stem] = [], []
        for node in ast.parse(path.read_text("utf-8")).body:
            module = node.module if isinstance(node, ast.ImportFrom) else ""
            if module.startswith(PACKAGE):
                needs[path.stem].append(module.removeprefix(PACKAGE))
            elif module != "__future__":
                bodies[path.stem].append(node)
    joined = ast.Module([node for name in TopologicalSorter(needs).static_order() for node in bodies[name]], [])
    decorators = ["cython.cfunc", "cython.nogil", *([] if bounds_checks else ["cython.exceptval(check=False)"])]
    for node in ast.walk(joined):
        if isinstance(node, ast.FunctionDef) and list(map(ast.unparse, node.decorator_list)) == ["nogil"]:
            node.decorator_list = list(map(ast.Name, decorators))
            node.returns = ast.Name("cython.void") if ast.unparse(node.returns) == "None" else node.returns
    return ast.unparse(joined)


def compile_core(bounds_checks: bool = False) -> Path:
    """Returns the module's file. With `bounds_checks`, an index outside its array raises IndexError."""
    directives = {
        "boundscheck": bounds_checks,
        "initializedcheck": bounds_checks,
        "wraparound": False,
        "cdivision": True,
        "infer_types": True,
        "auto_pickle": False,
    }
    # Fused multiplications round differently, and the coach is to give the same advice on every machine.
    flags = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off", "-finline-limit=1000"]
    with TemporaryDirectory() as folder:
        source = Path(folder, "compiled.py")
        source.write_text(joined_source(bounds_checks), "utf-8")
        extension = Extension("bot.search.compiled", [str(source)], extra_compile_args=flags)
        modules = cythonize([extension], compiler_directives=directives, quiet=True)
        build = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
        build.build_lib, build.build_temp, build.force = str(ROOT), folder, True
        build.ensure_finalized()
        build.run()
        return Path(build.get_outputs()[0])


if __name__ == "__main__":
    compile_core(bool(os.environ.get("BOUNDS_CHECKS")))
