"""What a site's admins decide about it, as opposed to what its operator sets."""
