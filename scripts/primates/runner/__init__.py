"""Builds, checks and times directories that follow SUPERCOP's crypto_aead contract."""
