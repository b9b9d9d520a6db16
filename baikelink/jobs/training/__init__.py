"""Fitting the linkers to a home's examples, and scoring them."""
