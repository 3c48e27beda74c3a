"""Connections to other programs and sites."""
