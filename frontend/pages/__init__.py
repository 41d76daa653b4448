"""What the pages of several features share: forms, charts and months."""
