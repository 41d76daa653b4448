"""Playing alone: solo games on a deal that the server picks, and practice on a chosen one."""
