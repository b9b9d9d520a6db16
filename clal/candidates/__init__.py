"""Step 2: the entries that could be a title's counterpart."""
