"""Bringing a user's files into a home, one module for each `import` command."""
