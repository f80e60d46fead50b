"""Builds implementations for other processors, and checks and measures them in emulators."""

#: The seconds that one call may take. The reference code on the AVR needs many.
DEFAULT_PATIENCE = 300
