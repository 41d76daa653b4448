"""What the features' pages in Django's admin share."""
