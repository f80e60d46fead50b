"""One module per subcommand, each with a function `command`.

All of them are imported at start-up, so a module imports anything heavy inside its function.
"""
