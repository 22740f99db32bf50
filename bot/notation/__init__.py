"""The move language: what people type, read into commands and resolved into moves."""
