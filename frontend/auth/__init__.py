"""Who a browser is: sessions, signing in and resetting a password."""
