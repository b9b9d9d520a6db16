"""Ids for Baike entries whose dump has none. They are stored, so the recipe must never change."""

from hashlib import blake2b

from indexer.addresses import parse_baike_address
from indexer.article import Article


def stable_id(entry: Article) -> str:
    """The URL's lemma id, else a hash of the title with the sense or, failing that, the URL."""
    address = parse_baike_address(entry.url)
    if address and address.lemma_id:
        return address.lemma_id
    distinction = entry.sense or (address.old_path if address else entry.url)
    # The letter keeps a spreadsheet from reading the id as a number.
    return "h" + blake2b(f"{entry.title}\n{distinction}".encode(), digest_size=8).hexdigest()


def has_only_a_title(entry: Article) -> bool:
    """Whether nothing but its text tells this entry from a namesake."""
    return not (entry.id or entry.sense or entry.url)
