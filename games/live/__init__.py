"""How the parts of one process, and the processes of one site, wake each other."""
