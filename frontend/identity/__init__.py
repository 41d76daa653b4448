"""What makes a site its own: its name, logo and colour, and its pages about itself."""
