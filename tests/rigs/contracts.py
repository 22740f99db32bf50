"""A kind of import-linter contract that lists what may be imported, where the built-in kinds list what may not."""

import sys

from importlinter import Contract, ContractCheck, fields, output


class StandardLibraryOnly(Contract):
    modules = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        inside = tuple(f"{name}." for name in self.modules)
        allowed = sys.stdlib_module_names | {"bot"}
        strays = sorted(
            f"{module} imports {imported}"
            for module in graph.modules
            if f"{module}.".startswith(inside)
            for imported in graph.find_modules_directly_imported_by(module)
            if imported.partition(".")[0] not in allowed
        )
        return ContractCheck(kept=not strays, metadata={"strays": strays})

    def render_broken_contract(self, check):
        for stray in check.metadata["strays"]:
            output.print_error(stray)
