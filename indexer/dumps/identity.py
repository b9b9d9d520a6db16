"""Ids for Baike entries whose dump has none. They are stored, so the recipe must never change."""

from hashlib import blake2b

from indexer.addresses import parse_baike_address
from indexer.article import Article


def stable_id(entry: Article) -> str:
    """The URL's lemma id, else a hash of the title with the sense or, failing that, the URL."""
    return entry.lemma_id or hashed_id(entry)


def hashed_id(entry: Article) -> str:
    address = parse_baike_address(entry.url)
    distinction = entry.sense or (address.old_path if address else entry.url)
    # The letter keeps a spreadsheet from reading the id as a number.
    return "h" + blake2b(f"{entry.title}\n{distinction}".encode(), digest_size=8).hexdigest()
