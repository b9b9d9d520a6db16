"""Linking whole files, resumably."""
