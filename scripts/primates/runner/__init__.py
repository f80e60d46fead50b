"""Builds, checks and times directories that follow SUPERCOP's crypto_aead contract."""

#: The seconds without progress after which a program counts as hung.
DEFAULT_PATIENCE = 20
#: The turns that each combination gets at being timed.
DEFAULT_ROUNDS = 24
