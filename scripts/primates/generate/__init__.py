"""Generators of the files that are committed but not written by hand.

Each module has `files() -> dict[str, str]`, from a path below the checkout's root to its text.
It may also have `links() -> dict[str, str]`, from a path to the target of a symbolic link.
"""
