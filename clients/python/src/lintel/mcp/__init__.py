"""A Model Context Protocol server through which an agent designs a house."""
