"""The learned parts of comment linking, and the folder that stores them."""
