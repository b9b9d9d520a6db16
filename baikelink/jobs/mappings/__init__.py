"""Linked titles as other tools read them: TBX, RDF and SSSOM."""
