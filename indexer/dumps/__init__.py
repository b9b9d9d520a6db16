"""Readers that turn the dumps people hold into articles, one module a format."""
