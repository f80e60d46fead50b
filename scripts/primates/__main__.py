"""`python -m primates` is the `primates` command."""

from primates.cli import main

main()
