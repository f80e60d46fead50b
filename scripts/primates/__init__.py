"""PRIMATEs authenticated encryption, and the tools that check, time and export it."""
