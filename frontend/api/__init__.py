"""What the features' API routes share."""
