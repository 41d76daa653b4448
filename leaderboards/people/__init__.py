"""All that the site knows of one player: to show, to hand over, and to erase."""
