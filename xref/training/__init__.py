"""Fitting a comment model to labelled and unlabelled threads."""
