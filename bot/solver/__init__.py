"""Decides games with every card known, and deals winnable ones. docs/solver.md explains how."""
