"""What comment linking knows about Baike entries: their names, kinds and vectors."""
