"""Compiles bot/search/core/ into one extension module. Installing the package runs this, through hatch_build.py.

`python compile_core.py` compiles it in place. With BOUNDS_CHECKS=1, an index outside its array then raises IndexError.
"""

import ast
import os
import runpy
import shutil
import sysconfig
from graphlib import TopologicalSorter
from pathlib import Path
from tempfile import TemporaryDirectory

from Cython.Build import cythonize
from setuptools import Distribution, Extension

ROOT = Path(__file__).parent
PACKAGE = "bot.search.core."
CORE = runpy.run_path(str(ROOT / "bot/search/core/__init__.py"))
SUFFIX = sysconfig.get_config_var("EXT_SUFFIX")
MODULE_FILE = CORE["COMPILED_NAME"].replace(".", "/") + SUFFIX  # from the root of the project, or of a wheel


def joined_source(bounds_checks: bool) -> str:
    """The core's files as one, each after the files that it imports, with `@nogil` spelled out as Cython needs it."""
    bodies, needs = {}, {}
    for path in CORE["SOURCES"]:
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


def compile_core(target: Path, bounds_checks: bool = False) -> None:
    """Writes the module to the file `target`. Raises an error of setuptools if there is no working C compiler."""
    directives = {
        "boundscheck": bounds_checks,
        "initializedcheck": bounds_checks,
        "wraparound": False,
        "cdivision": True,
        "infer_types": True,
        "auto_pickle": False,
        "show_performance_hints": False,
    }
    # Fused multiplications round differently, and the coach is to give the same advice on every machine.
    flags = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off", "-finline-limit=1000"]
    with TemporaryDirectory() as folder:
        source = Path(folder, "compiled.py")
        source.write_text(joined_source(bounds_checks), "utf-8")
        extension = Extension(CORE["COMPILED_NAME"], [str(source)], extra_compile_args=flags)
        modules = cythonize([extension], compiler_directives=directives, quiet=True)
        build = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
        build.build_lib = build.build_temp = folder
        build.ensure_finalized()
        build.run()
        target.unlink(missing_ok=True)  # writing over it would crash a program that has it loaded
        shutil.move(build.get_outputs()[0], target)


def compile_in_place(bounds_checks: bool = False) -> None:
    """For a checkout. Deletes the modules that were compiled from older source."""
    target = ROOT / MODULE_FILE
    compile_core(target, bounds_checks)
    for older in set(target.parent.glob(f"compiled*{SUFFIX}")) - {target}:
        older.unlink()


if __name__ == "__main__":
    compile_in_place(bool(os.environ.get("BOUNDS_CHECKS")))
