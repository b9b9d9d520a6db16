"""What a user does, written once for every front."""
