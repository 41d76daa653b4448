"""What players report and what moderators rule."""
