"""Fitting the ranker to titles whose entries are known."""
