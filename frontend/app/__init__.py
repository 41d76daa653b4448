"""The site as an app: installing it, playing offline, and its languages."""
