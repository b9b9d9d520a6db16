"""Articles: the record, its readers, the store and the search engines."""
