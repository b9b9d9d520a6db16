"""Where things live. A home owns the store, the builds and the models, and opens the linkers."""
