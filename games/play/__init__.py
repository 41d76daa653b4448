"""Starting games, processing their commands, and ending them."""
