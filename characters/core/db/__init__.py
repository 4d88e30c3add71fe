"""Locks, versions and other ways of writing to the database safely."""
