"""Linking the mentions in Chinese comments to Baike entries (the XREF paper)."""
