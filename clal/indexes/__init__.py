"""What a build works out about both collections, so that a query need not."""
