"""Cross-encyclopedia entity embeddings (CEEE): both link graphs in one vector space."""
