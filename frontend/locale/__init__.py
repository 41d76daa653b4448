"""Translations, and the date formats of each language. `make messages` writes the catalogs."""
