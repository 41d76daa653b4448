"""The admin's start page: how the site is used, and what needs looking after."""
