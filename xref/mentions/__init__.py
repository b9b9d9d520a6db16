"""Finding the spans that mention something."""
