"""BM25 search over Baike entries, on an embedded engine or a cluster."""
