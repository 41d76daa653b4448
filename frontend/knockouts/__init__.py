"""A knockout’s bracket, its matches, and the broadcast view."""
