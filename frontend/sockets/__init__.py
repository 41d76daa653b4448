"""What the features' sockets share."""
