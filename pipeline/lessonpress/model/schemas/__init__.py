"""The pydantic models that schemas/ is generated from, and validation against them."""
