"""Step 4: scores, a status and reasons."""
