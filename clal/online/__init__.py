"""What `--online` adds: Google Translate, the live Wikipedia API and Baike's API."""
