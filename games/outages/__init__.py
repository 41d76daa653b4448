"""The site's record of its own outages, which keeps them from deciding a result."""
