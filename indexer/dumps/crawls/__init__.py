"""Baike crawls as people publish them: pages, text files, databases and loose JSON."""
