"""The site, the JSON API and the OpenRefine service: thin fronts on the two linkers."""
