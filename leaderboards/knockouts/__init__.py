"""Who wins each match of a knockout, and so who plays the next."""
