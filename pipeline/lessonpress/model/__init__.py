"""Settings, the lesson tree, records, hashes, the lock file and the schemas."""
