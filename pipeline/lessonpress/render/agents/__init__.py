"""The catalogue, lesson data, llms.txt and the OpenAPI description."""
