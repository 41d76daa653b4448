"""The signed archive of a closed daily or tournament, from which anyone can rank it again."""
