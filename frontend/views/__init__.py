"""The pages, rendered from Django templates."""
