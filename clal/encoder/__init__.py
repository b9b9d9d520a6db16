"""The bilingual title encoder: English and Chinese names as vectors in one space."""
