"""English and Chinese as strings: the dictionary, spelling, numbers and titles."""
