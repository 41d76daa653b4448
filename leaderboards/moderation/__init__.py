"""Cases, from reports and signs; rulings on them; and appeals against those."""
