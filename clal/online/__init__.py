"""What `--online` adds: Google Translate and the live Wikipedia API."""
