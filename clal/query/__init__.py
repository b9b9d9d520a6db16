"""Step 1: what a title names, its Chinese names, and what is known of it."""
