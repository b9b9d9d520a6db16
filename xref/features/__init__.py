"""The numbers that describe a mention and each of its candidates."""
