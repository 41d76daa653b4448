"""Who won each challenge, and the running score between two players."""
